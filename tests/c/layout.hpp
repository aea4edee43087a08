#pragma once

// Walks every struct of the C API that stands for one of the engine's.

#include <cstddef>
#include <map>
#include <set>
#include <string>

#include "kinds.hpp"

namespace foretick::test {

struct Layout {
  /// By a struct's name, those of its fields.
  std::map<std::string, std::set<std::string>, std::less<>> fields;

  /// For each enum, the names of its values in the order of their numbers in C.
  std::set<std::vector<std::string>> enums;

  /// "ft_NAME KIND" for each struct, and "ft_NAME.FIELD OFFSET SIZE" for each field.
  std::set<std::string> lines;

  template <class T>
  void add(const T& /*a number, or the like*/) {}

  template <class Enum>
    requires std::is_enum_v<Enum>
  void add(const Enum& /*any value*/) {
    std::vector<std::string> names;
    for (const auto& value : bindings::Values<Enum>::all) {
      names.emplace_back(value.name);
    }
    enums.insert(names);
  }

  template <class T>
  void add(const std::optional<T>& /*any value*/) {
    add(T());
  }

  template <class T>
  void add(const std::vector<T>& /*any value*/) {
    add(T());
  }

  template <class... Structs>
  void add(const std::variant<Structs...>& /*any value*/) {
    (add(Structs()), ...);
  }

  template <bindings::Described Struct>
    requires requires { typename c::MirrorOf<Struct>; }
  void add(const Struct& value) {
    using C = c::MirrorOf<Struct>;
    const std::string name(bindings::Fields<Struct>::name);
    const C whole{};

    fields[name];
    lines.insert("ft_" + name + ' ' + std::to_string(c::kind_in(c::Kind<C>::tag)));
    bindings::Fields<Struct>::each(
        [&](const char* field, const auto& own, const auto& mirrored) {
          const auto offset =
              reinterpret_cast<const char*>(&mirrored) - reinterpret_cast<const char*>(&whole);
          lines.insert("ft_" + name + '.' + field + ' ' + std::to_string(offset) + ' ' +
                       std::to_string(sizeof(decltype(mirrored))));
          fields[name].insert(field);
          add(own);
        },
        value, whole);
  }
};

inline Layout c_layout() {
  Layout layout;
  layout.add(std::variant<Snapshot, Options, Changes, Window, Plan, Rollout, Outcome, MassData,
                          Collision, Message, QueryFilter, PlacedShape, Ray, ShapeCast, Nearest,
                          QueryHit, SolidRun, StepStats, Approach, Aim>());
  return layout;
}

}  // namespace foretick::test

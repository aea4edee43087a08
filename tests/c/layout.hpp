#pragma once

// Walks every struct and constant of the C API.

#include <cstddef>
#include <fstream>
#include <map>
#include <regex>
#include <set>
#include <sstream>
#include <string>

#include "kinds.hpp"

namespace foretick::test {

struct Layout {
  /// By a struct's name, those of its fields.
  std::map<std::string, std::set<std::string>, std::less<>> fields;

  /// For each enum, the names of its values in the order of their numbers in C.
  std::set<std::vector<std::string>> enums;

  /// "CONSTANT NUMBER", "STRUCT SIZE" and "STRUCT.FIELD OFFSET SIZE", on a 64-bit machine.
  std::set<std::string> lines;

  template <class C, class Field>
  void note(const std::string& name, const char* field, const C& whole, const Field& part) {
    const auto offset =
        reinterpret_cast<const char*>(&part) - reinterpret_cast<const char*>(&whole);
    lines.insert(name + ' ' + std::to_string(sizeof(C)));
    lines.insert(name + '.' + field + ' ' + std::to_string(offset) + ' ' +
                 std::to_string(sizeof(Field)));  // NOLINT(bugprone-sizeof-expression)
  }

  void add_constants(const std::string& header) {
    const std::regex enumeration(R"(typedef enum \w+ \{([^}]*))");
    const std::regex constant(R"((\w+)(?: = (\d+))?)");
    const std::string code = std::regex_replace(header, std::regex("//.*"), "");

    for (std::sregex_iterator type(code.begin(), code.end(), enumeration), end; type != end;
         ++type) {
      const std::string body = type->str(1);
      int next = 0;
      for (std::sregex_iterator value(body.begin(), body.end(), constant); value != end; ++value) {
        lines.insert(value->str(1) + ' ' +
                     (value->length(2) > 0 ? value->str(2) : std::to_string(next++)));
      }
    }
  }

  template <class T>
  void add(const T& /*a number, or the like*/) {}

  template <class Enum>
    requires std::is_enum_v<Enum>
  void add(const Enum& /*any value*/) {
    std::vector<std::string> names;
    names.reserve(bindings::Values<Enum>::all.size());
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
    const std::string name(bindings::Fields<Struct>::type_name);
    const C whole{};

    fields[name];
    bindings::Fields<Struct>::each(
        [&](const char* field, const auto& own, const auto& mirrored) {
          note("ft_" + name, field, whole, mirrored);
          fields[name].insert(field);
          add(own);
        },
        value, whole);
  }
};

inline const std::string& c_header() {
  static const std::string text = [] {
    std::ostringstream content;
    content << std::ifstream(FORETICK_SOURCE_DIR "/bindings/c/include/foretick/foretick.h").rdbuf();
    return content.str();
  }();
  return text;
}

/// Those that stand for none of the engine's.
inline void add_own_fields(Layout& layout) {
  const auto add = [&]<class C, class Field>(const char* name, const char* field,
                                             Field C::*member) {
    const C whole{};
    layout.note(name, field, whole, whole.*member);
  };

  // clang-format off
#define ADD(name, field) add("ft_" #name, #field, &ft_##name::field)
  ADD(clock, tick); ADD(clock, first_tick); ADD(clock, last_tick);
  ADD(turn, id); ADD(turn, tick); ADD(turn, dt); ADD(turn, gravity);
  ADD(turn, state); ADD(turn, state_count);
  ADD(search, outcomes);
  ADD(file, content);
  ADD(query_hit, question);
  ADD(solid_run, question);
  ADD(buffer, item_tag); ADD(buffer, items); ADD(buffer, capacity); ADD(buffer, count);
  ADD(time, amount); ADD(time, unit);
  ADD(vec2, x); ADD(vec2, y);
  ADD(id_pair, a); ADD(id_pair, b);
  ADD(input, name); ADD(input, value);
  ADD(scorer, function); ADD(scorer, user);
  ADD(taker, function); ADD(taker, user);
  ADD(optional_double, value); ADD(optional_double, has);
  ADD(ids, items); ADD(ids, count);
#undef ADD
  // clang-format on
}

inline Layout c_layout() {
  Layout layout;
  layout.add_constants(c_header());
  add_own_fields(layout);
  layout.add(std::variant<Snapshot, Options, Changes, Window, Plan, Rollout, Outcome, MassData,
                          Collision, Message, QueryFilter, PlacedShape, Ray, ShapeCast, Nearest,
                          QueryHit, SolidRun, StepStats, Approach, Aim>());
  return layout;
}

}  // namespace foretick::test

#pragma once

// From the caller's structs to the engine's.

#include <algorithm>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "kinds.hpp"
#include "status.hpp"

namespace foretick::c {

/// Throws if there are items but no pointer to them.
template <class Item>
[[nodiscard]] std::span<const Item> items_of(std::string_view argument, const Item* items,
                                             std::size_t count) {
  return {count == 0 ? items : &required(argument, items), count};
}

/// Takes an address, since C may hold a number that the enum cannot in C++.
[[nodiscard]] std::size_t checked_enum(std::string_view field, const void* given,
                                       std::size_t count);

[[nodiscard]] Duration read_time(std::string_view argument, const ft_time& time);

/// Each `read` sets an engine's value from a C one, and leaves its default if that is not given.
/// Errors' fields are relative to the value.
class Reader {
 public:
  template <class Number>
    requires std::is_arithmetic_v<Number>
  void read(Number given, Number& value) {
    value = given;
  }

  static void read(ft_bool given, bool& value) { value = given != 0; }

  template <class C, class Enum>
    requires std::is_enum_v<C> && std::is_enum_v<Enum>
  void read(const C& given, Enum& value) {
    const auto& all = bindings::Values<Enum>::all;
    value = all[checked_enum("", &given, all.size())].value;
  }

  static void read(const ft_vec2& given, Vec2& value) { value = {given.x, given.y}; }
  static void read(const ft_time& given, Duration& value) { value = read_time("", given); }
  static void read(const char* given, std::string& value);
  static void read(const ft_bytes& given, std::string& value);
  static void read(const ft_inputs& given, Inputs& value);
  static void read(const ft_bitmap* given, Bitmap& value);
  static void read(const ft_rules* given, BehaviorRegistry& value);
  static void read(const ft_scorer& given, decltype(Rollout::score)& value);
  static void read(const ft_taker& given, decltype(Rollout::take)& value);
  void read(const ft_entity* given, Prototype& value);

  template <OptionalValue C, class T>
  void read(const C& given, T& value) {
    if (given.has != 0) {
      read(given.value, present(value));
    } else if (!is_zero(given.value)) {
      refuse("", "has a value, but `has` is 0; write it as FT_SOME(...)");
    }
  }

  template <class C, class T>
  void read(const C* given, std::optional<T>& value) {
    if (given != nullptr) {
      read(given, value.emplace());
    }
  }

  template <List C, class T>
  void read(const C& given, std::vector<T>& values) {
    const auto items = items_of("items", given.items, given.count);
    values.resize(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
      try {
        refuse_null(items[i]);
        read(items[i], values[i]);
      } catch (...) {
        rethrow_within("", i);
      }
    }
  }

  template <Tagged C, bindings::Described Struct>
  void read(const C* given, Struct& value) {
    if (given == nullptr) {
      return;
    }

    // What an older program's struct lacks stays zero, which is each field's default.
    C whole{};
    std::memcpy(&whole, given, size_at(given));

    const char* place = "";
    try {
      bindings::Fields<Struct>::each(
          [&](const char* name, const auto& from, auto& to) {
            place = name;
            read(from, to);
          },
          whole, value);
    } catch (...) {
      rethrow_within(place);
    }
  }

  template <class... Structs>
  void read(const void* given, std::variant<Structs...>& value) {
    refuse_null(given);
    if (!(read_if_it_is<Structs>(given, value) || ...)) {
      refuse_alternative({Kind<MirrorOf<Structs>>::name...});
    }
  }

 private:
  static bool is_zero(const ft_time& given) { return given.amount == 0; }

  /// For the types of optional values that have no padding.
  template <class C>
  static bool is_zero(const C& given) {
    return std::ranges::all_of(std::as_bytes(std::span(&given, 1)),
                               [](std::byte byte) { return byte == std::byte{0}; });
  }

  template <class C>
  static void refuse_null(const C& given) {
    if constexpr (std::is_pointer_v<C>) {
      if (given == nullptr) {
        refuse("", "is null");
      }
    }
  }

  template <class T>
  static T& present(T& value) {
    return value;
  }

  template <class T>
  static T& present(std::optional<T>& value) {
    return value.emplace();
  }

  template <class Struct, class Variant>
  bool read_if_it_is(const void* given, Variant& value) {
    using C = MirrorOf<Struct>;
    if (kind_in(tag_at(given)) != kind_in(Kind<C>::tag)) {
      return false;
    }

    try {
      read(static_cast<const C*>(given), value.template emplace<Struct>());
    } catch (...) {
      rethrow_within(bindings::Fields<Struct>::type_name);
    }
    return true;
  }

  [[noreturn]] static void refuse_alternative(std::initializer_list<std::string_view> names);

  // Entities that entities spawn: the only way for the caller's pointers to form a cycle.
  int prototype_depth_ = 0;
  int prototypes_ = 0;
};

/// The defaults if `given` is null.
template <class T, class C>
[[nodiscard]] T read_optional(std::string_view argument, const C* given) {
  T value{};
  within(argument, [&] { Reader().read(given, value); });
  return value;
}

template <class T, class C>
[[nodiscard]] T read_required(std::string_view argument, const C* given) {
  if (given == nullptr) {
    refuse(argument, "is null");
  }
  return read_optional<T>(argument, given);
}

/// Reads an argument and gives it to `use`, whose errors then also start with the argument's name.
template <class T, class C, class Work>
auto with_argument(std::string_view argument, const C* given, const Work& use) {
  const T value = read_required<T>(argument, given);
  return within(argument, [&] { return use(value); });
}

/// The same for an action. The engine's errors leave out which one it is.
template <class Work>
void with_action(const ft_action* given, const Work& use) {
  with_argument<Action>("action", given, [&](const Action& action) {
    const auto name = []<class T>(const T&) { return bindings::Fields<T>::type_name; };
    within(std::visit(name, action), [&] { use(action); });
  });
}

/// Reads structs that lie side by side, at the size that the first one's tag gives.
template <class T>
[[nodiscard]] std::vector<T> read_array(std::string_view argument, const MirrorOf<T>* first,
                                        std::size_t count) {
  using C = MirrorOf<T>;
  const auto* bytes = reinterpret_cast<const std::byte*>(items_of(argument, first, count).data());

  std::vector<T> values(count);
  for (std::size_t i = 0; i < count; ++i) {
    try {
      const std::byte* item = bytes + i * size_at(first);
      Reader().read(reinterpret_cast<const C*>(item), values[i]);
    } catch (...) {
      rethrow_within(argument, i);
    }
  }
  return values;
}

}  // namespace foretick::c

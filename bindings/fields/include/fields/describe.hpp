#pragma once

// How a struct's fields and an enum's values are listed, so that a binding converts all of them
// with one function.

#include <array>
#include <string_view>

namespace foretick::bindings {

/// `type_name` is the struct's, in snake case. `each(visit, objects...)` calls
/// `visit("field", objects.field...)` for each field, so the objects may be of any types that have
/// fields of those names.
template <class Struct>
struct Fields;

template <class Struct>
concept Described = requires { Fields<Struct>::type_name; };

template <class Enum>
struct Named {
  std::string_view name;
  Enum value;
};

/// `all` is an array of `Named` values. C numbers them by their places in it, so it starts with the
/// default, and grows only at its end.
template <class Enum>
struct Values;

}  // namespace foretick::bindings

/// Defines `Fields<Struct>`. The structured binding stops compiling when the struct gains a field.
#define FORETICK_FIELDS(Struct, snake_name, ...)                                          \
  template <>                                                                             \
  struct Fields<Struct> {                                                                 \
    static constexpr std::string_view type_name = #snake_name;                            \
                                                                                          \
    static void each([[maybe_unused]] auto&& visit, [[maybe_unused]] auto&&... objects) { \
      __VA_OPT__(FORETICK_RESCAN(FORETICK_VISIT(__VA_ARGS__)))                            \
    }                                                                                     \
                                                                                          \
    static void lists_every_field([[maybe_unused]] const Struct& whole) {                 \
      __VA_OPT__([[maybe_unused]] const auto& [__VA_ARGS__] = whole;)                     \
    }                                                                                     \
  }

// A macro cannot call itself, so each field leaves the call for the rest to the next scan.
#define FORETICK_VISIT(field, ...) \
  visit(#field, objects.field...); \
  __VA_OPT__(FORETICK_VISIT_LATER FORETICK_PARENTHESES(__VA_ARGS__))
#define FORETICK_VISIT_LATER() FORETICK_VISIT
#define FORETICK_PARENTHESES ()
#define FORETICK_RESCAN(...) FORETICK_SCAN_13(FORETICK_SCAN_13(FORETICK_SCAN_13(__VA_ARGS__)))
#define FORETICK_SCAN_13(...) FORETICK_SCAN_4(FORETICK_SCAN_4(FORETICK_SCAN_4(__VA_ARGS__)))
#define FORETICK_SCAN_4(...) FORETICK_SCAN_1(FORETICK_SCAN_1(FORETICK_SCAN_1(__VA_ARGS__)))
#define FORETICK_SCAN_1(...) __VA_ARGS__

#pragma once

#include <string>
#include <string_view>

#include "foretick/error.hpp"
#include "foretick/types.hpp"

namespace foretick::detail {

/// The shortest text that reads back as `value`.
[[nodiscard]] std::string to_text(double value);

/// Throws Error{invalid_argument}, naming `field` and the value, unless low <= value <= high.
void check_range(std::string_view field, double value, double low, double high);

/// The same for both coordinates, each within `limit` of zero.
void check_range(std::string_view field, Vec2 value, double limit);

/// Runs `check`, and puts `parent` in front of the field of any `Error` that it throws.
template <class Check>
decltype(auto) within_field(std::string_view parent, const Check& check) {
  try {
    return check();
  } catch (const Error& error) {
    throw error.within(std::string(parent));
  }
}

}  // namespace foretick::detail

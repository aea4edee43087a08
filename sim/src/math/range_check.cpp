#include "math/range_check.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>

namespace foretick::detail {

std::string to_text(double value) {
  std::array<char, 32> text{};
#if defined(__wasm__)
  // The tables of `to_chars` would be a tenth of what a page downloads.
  std::snprintf(text.data(), text.size(), "%.15g", value);
  return text.data();
#else
  const auto written = std::to_chars(text.data(), text.data() + text.size(), value);
  return {text.data(), written.ptr};
#endif
}

void check_range(std::string_view field, double value, double low, double high) {
  if (value >= low && value <= high) {
    return;
  }
  throw Error(ErrorCode::invalid_argument, std::string(field),
              "must be from " + to_text(low) + " to " + to_text(high) + ", not " + to_text(value));
}

void check_range(std::string_view field, Vec2 value, double limit) {
  if (std::abs(value.x) <= limit && std::abs(value.y) <= limit) {
    return;
  }
  throw Error(ErrorCode::invalid_argument, std::string(field),
              "both coordinates must be from " + to_text(-limit) + " to " + to_text(limit) +
                  ", not [" + to_text(value.x) + ", " + to_text(value.y) + "]");
}

}  // namespace foretick::detail

#pragma once

#include <charconv>
#include <optional>
#include <string_view>

#if defined(_LIBCPP_VERSION)
#include <fast_float/fast_float.h>
#endif

namespace foretick::io::detail {

using std::from_chars;

#if defined(_LIBCPP_VERSION)
// The C++ library of Emscripten and of macOS reads only whole numbers.
inline auto from_chars(const char* first, const char* last, double& number) {
  return fast_float::from_chars(first, last, number);
}
#endif

/// Empty unless all of `text` is one number of that type, in any locale.
template <class Number>
[[nodiscard]] std::optional<Number> to_number(std::string_view text) {
  const char* const end = text.data() + text.size();
  Number number{};
  const auto result = from_chars(text.data(), end, number);
  return result.ec == std::errc{} && result.ptr == end ? std::optional(number) : std::nullopt;
}

}  // namespace foretick::io::detail

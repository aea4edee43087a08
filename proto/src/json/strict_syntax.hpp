#pragma once

#include <exception>
#include <string>

namespace foretick::io::detail {

/// Overwrites comments and trailing commas with spaces, so every other byte keeps its offset.
/// Throws Error{invalid_argument} for a comment that is never closed.
[[nodiscard]] std::string to_strict_syntax(std::string json);

/// The JSON parser's message, without its error code and its own count of lines and columns.
[[nodiscard]] std::string syntax_error_reason(const std::exception& error);

}  // namespace foretick::io::detail

#pragma once

#include <string>

namespace foretick::io::detail {

/// Overwrites comments and trailing commas with spaces, so every other byte keeps its offset.
/// Throws Error{invalid_argument} for a comment that is never closed.
[[nodiscard]] std::string to_strict_syntax(std::string json);

}  // namespace foretick::io::detail

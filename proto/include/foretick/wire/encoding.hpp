#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace foretick::io {

/// A text file's content as UTF-8 without a byte order mark. It may be UTF-8, UTF-16 or UTF-32,
/// in either byte order, marked or not. Throws Error{invalid_argument} if it is not text.
[[nodiscard]] std::string to_utf8(std::string_view content);

/// Removes the first character from UTF-8 text, which must not be empty. If no valid one is there,
/// it removes one byte and gives nothing.
[[nodiscard]] std::optional<char32_t> take_character(std::string_view& text);

[[nodiscard]] bool is_utf8(std::string_view text);

/// Reads either alphabet, padded or not. Empty if `text` is not base64.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

/// "line 3, column 14" for a byte of UTF-8 text. Columns count characters.
[[nodiscard]] std::string line_and_column(std::string_view text, std::size_t offset);

}  // namespace foretick::io

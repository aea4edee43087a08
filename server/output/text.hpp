#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace foretick::server {

/// `text` with control characters and those that reorder a line written as \uXXXX.
[[nodiscard]] std::string printable(std::string_view text);

/// `text` with U+FFFD for each byte that is not part of valid UTF-8.
[[nodiscard]] std::string well_formed(std::string_view text);

/// `text` as a JSON string, with its quotes. It is printable too.
[[nodiscard]] std::string json_string(std::string_view text);

/// `text` as a CSV cell. An apostrophe goes in front of what a spreadsheet could take for a
/// formula, a number, a date or a truth value.
[[nodiscard]] std::string csv_cell(std::string_view text);

/// Whether it is short, and needs no escaping in a URL, a header or a log.
[[nodiscard]] bool is_plain_name(std::string_view name);

/// Throws Error{invalid_argument} if it is not.
void check_plain_name(const std::string& field, const std::string& name);

/// The shortest text that reads back as `number`, and as a real number: "2.0", "-0.0", "1e+300".
[[nodiscard]] std::string exact(double number);

/// Sixteen hexadecimal digits.
[[nodiscard]] std::string hash_text(std::uint64_t hash);

/// To four decimals, for people.
[[nodiscard]] std::string rounded(double number);

}  // namespace foretick::server

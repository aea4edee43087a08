#include "output/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "foretick/wire/encoding.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::server {
namespace {

bool steers_display(char32_t code) {
  const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
  return control || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

// `text` with `escape` before each of the characters `special`.
std::string escaped(std::string_view text, std::string_view special, char escape) {
  std::string result;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) {
      result += escape;
    }
    result += letter;
  }
  return result;
}

bool stays_text_in_spreadsheet(std::string_view text) {
  constexpr std::array months{"jan", "feb", "mar", "apr", "may", "jun",
                              "jul", "aug", "sep", "oct", "nov", "dec"};
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char letter) {
    return static_cast<char>(std::tolower(letter));
  });

  const bool starts_with_month =
      std::ranges::any_of(months, [&](const char* month) { return lower.starts_with(month); });
  const bool like_date =
      starts_with_month && lower.find_first_of("0123456789") != std::string::npos;
  const auto first = static_cast<unsigned char>(lower.front());
  return (std::isalpha(first) != 0 || first >= 0x80U) && !like_date && lower != "true" &&
         lower != "false";
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char* const start = text.data();
    if (const auto code = io::take_character(text); code && steers_display(*code)) {
      result += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(*code));
    } else {
      result.append(start, text.data());
    }
  }
  return result;
}

std::string well_formed(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char* const start = text.data();
    if (io::take_character(text)) {
      result.append(start, text.data());
    } else {
      result += "\uFFFD";
    }
  }
  return result;
}

// RapidJSON escapes either all that is not ASCII, or none of it that steers a display.
std::string json_string(std::string_view text) {
  return '"' + printable(escaped(text, "\"\\", '\\')) + '"';
}

std::string csv_cell(std::string_view text) {
  if (text.empty()) {
    return "";
  }
  const std::string opening = stays_text_in_spreadsheet(text) ? "\"" : "\"'";
  return opening + escaped(printable(text), "\"", '"') + '"';
}

bool is_plain_name(std::string_view name) {
  constexpr std::size_t longest = 64;
  constexpr std::string_view allowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";
  return !name.empty() && name.size() <= longest &&
         name.find_first_not_of(allowed) == std::string_view::npos;
}

void check_plain_name(const std::string& field, const std::string& name) {
  if (!is_plain_name(name)) {
    io::refuse(field, "must be 1 to 64 ASCII letters, digits, dots, hyphens and underscores, not " +
                          io::in_quotes(name));
  }
}

std::string exact(double number) {
  const std::string text = fmt::format("{}", number);
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::string rounded(double number) {
  const std::string text = fmt::format("{:.4f}", number);
  return text == "-0.0000" ? text.substr(1) : text;
}

}  // namespace foretick::server

#include "output/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>

#include "foretick/wire/wording.hpp"

namespace foretick::server {
namespace {

struct Character {
  unsigned code = 0;
  std::size_t length = 1;
};

// Decodes UTF-8 of up to three bytes, which covers all that is escaped. Other bytes come singly.
Character first_character(std::string_view text) {
  const auto byte = [&](std::size_t at) -> unsigned {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
  };
  const auto continues = [&](std::size_t at) { return (byte(at) & 0xC0U) == 0x80U; };

  if ((byte(0) & 0xE0U) == 0xC0U && continues(1)) {
    return {(byte(0) & 0x1FU) << 6U | (byte(1) & 0x3FU), 2};
  }
  if ((byte(0) & 0xF0U) == 0xE0U && continues(1) && continues(2)) {
    return {(byte(0) & 0x0FU) << 12U | (byte(1) & 0x3FU) << 6U | (byte(2) & 0x3FU), 3};
  }
  return {byte(0) < 0x80U ? byte(0) : 0xFFFDU, 1};
}

// The length of the UTF-8 character at the front of `text`, or 0 if there is no valid one.
std::size_t valid_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) {
    return 1;
  }
  if (length == 1 || length > 4 || length > text.size()) {
    return 0;
  }

  unsigned code = lead & (0x7FU >> length);
  for (const char letter : text.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(letter);
    if ((byte & 0xC0U) != 0x80U) {
      return 0;
    }
    code = code << 6U | (byte & 0x3FU);
  }
  constexpr std::array least{0x80U, 0x800U, 0x10000U};
  const bool surrogate = code >= 0xD800 && code < 0xE000;
  return code >= least.at(length - 2) && code <= 0x10FFFF && !surrogate ? length : 0;
}

bool steers_display(unsigned code) {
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
    const auto [code, length] = first_character(text);
    if (steers_display(code)) {
      result += fmt::format("\\u{:04x}", code);
    } else {
      result += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return result;
}

std::string well_formed(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = valid_length(text);
    result += length == 0 ? "\uFFFD" : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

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

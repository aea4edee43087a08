#include "transport/header_text.hpp"

#include <charconv>

#include "service/status.hpp"

namespace foretick::server::transport {
namespace {

char escaped_byte(std::string_view digits) {
  unsigned char byte = 0;
  const char* const end = digits.data() + digits.size();
  if (digits.size() != 2 || std::from_chars(digits.data(), end, byte, 16).ptr != end) {
    throw CallError(Code::invalid_argument, "the URL has a % without two hexadecimal digits");
  }
  return static_cast<char>(byte);
}

std::string percent_decoded(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '%') {
      result += escaped_byte(text.substr(at + 1, 2));
      at += 2;
    } else {
      result += text[at] == '+' ? ' ' : text[at];
    }
  }
  return result;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  const std::size_t first = text.find_first_not_of(space);
  if (first == std::string_view::npos) {
    return {};
  }
  return text.substr(first, text.find_last_not_of(space) + 1 - first);
}

std::pair<std::string_view, std::string_view> split_at(std::string_view text, char separator) {
  const std::size_t at = text.find(separator);
  if (at == std::string_view::npos) {
    return {text, {}};
  }
  return {text.substr(0, at), text.substr(at + 1)};
}

std::optional<std::string> query_value(std::string_view query, std::string_view name) {
  while (!query.empty()) {
    const auto [parameter, rest] = split_at(query, '&');
    const auto [key, value] = split_at(parameter, '=');
    if (key == name) {
      return percent_decoded(value);
    }
    query = rest;
  }
  return std::nullopt;
}

}  // namespace foretick::server::transport

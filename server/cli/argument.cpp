#include <charconv>
#include <cmath>
#include <utility>

#include "cli/command_line.hpp"
#include "foretick/error.hpp"

namespace foretick::server {
namespace {

template <class Number>
bool read_number(const std::string& text, Number& number) {
  const char* const end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, number);
  return result.ec == std::errc{} && result.ptr == end;
}

[[noreturn]] void expected(const std::string& what, const std::string& text) {
  throw Error(ErrorCode::invalid_argument, "", "must be " + what + ", not \"" + text + '"');
}

}  // namespace

Argument flag(std::string name, std::string help, bool& target) {
  return {.name = std::move(name),
          .help = std::move(help),
          .take = [&target](const std::string& /*value*/) { target = true; }};
}

std::int64_t parse_whole(const std::string& text, std::int64_t low, std::int64_t high) {
  std::int64_t number = 0;
  if (!read_number(text, number) || number < low || number > high) {
    expected("a whole number from " + std::to_string(low) + " to " + std::to_string(high), text);
  }
  return number;
}

double parse_non_negative(const std::string& text) {
  double number = 0;
  if (!read_number(text, number) || !std::isfinite(number) || number < 0) {
    expected("a number, 0 or more", text);
  }
  return number;
}

}  // namespace foretick::server

#include "json/strict_syntax.hpp"

#include <algorithm>
#include <functional>
#include <string_view>

#include "foretick/wire/encoding.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

// The offset of the quote that closes the string which opens at `start`.
std::size_t closing_quote(std::string_view json, std::size_t start) {
  std::size_t at = start + 1;
  while (at < json.size() && json[at] != '"') {
    at += json[at] == '\\' ? 2U : 1U;
  }
  return at;
}

// The length of the comment at `start`, or 0 if there is none.
std::size_t comment_length(std::string_view json, std::size_t start) {
  const std::string_view rest = json.substr(start);
  if (rest.starts_with("//")) {
    return std::min(rest.find_first_of("\r\n"), rest.size());
  }
  if (!rest.starts_with("/*")) {
    return 0;
  }

  const std::size_t close = rest.find("*/", 2);
  if (close == std::string_view::npos) {
    refuse(line_and_column(json, start), "this comment is never closed with */");
  }
  return close + 2;
}

bool is_space(char letter) {
  return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

}  // namespace

std::string to_strict_syntax(std::string json) {
  char previous = '[';
  char* comma_after_value = nullptr;

  for (std::size_t at = 0; at < json.size(); ++at) {
    const char letter = json[at];
    if (is_space(letter)) {
      continue;
    }
    if (const std::size_t length = comment_length(json, at); length > 0) {
      std::replace_if(&json[at], &json[at] + length, std::not_fn(is_space), ' ');
      at += length - 1;
      continue;
    }

    if (comma_after_value != nullptr && (letter == ']' || letter == '}')) {
      *comma_after_value = ' ';
    }
    const bool follows_value = previous != '[' && previous != '{' && previous != ',';
    comma_after_value = letter == ',' && follows_value ? &json[at] : nullptr;
    previous = letter;

    if (letter == '"') {
      at = closing_quote(json, at);
    }
  }
  return json;
}

std::string syntax_error_reason(const std::exception& error) {
  std::string_view message = error.what();
  const std::size_t dash = message.find(" - ");
  message.remove_prefix(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);

  // "last read" may hold a long stretch of the file, and the column says more.
  const std::size_t last_read = message.find("; last read");
  const std::size_t expected = message.rfind("'; expected");
  std::string reason = shortened(message.substr(0, last_read), 120);
  if (last_read != std::string_view::npos && expected != std::string_view::npos) {
    reason += shortened(message.substr(expected + 1));
  }
  if (reason.starts_with("invalid literal")) {
    reason += " (keys and text need straight double quotes, as does Infinity; NaN is not allowed)";
  }
  return reason;
}

}  // namespace foretick::io::detail

#pragma once

#include <string>
#include <string_view>

namespace foretick::io::detail {

/// Takes a JSON document's tokens in their order. It may throw.
class TokenHandler {
 public:
  TokenHandler() = default;
  TokenHandler(const TokenHandler&) = delete;
  TokenHandler& operator=(const TokenHandler&) = delete;
  virtual ~TokenHandler() = default;

  virtual void null() = 0;
  virtual void boolean(bool value) = 0;
  virtual void number(std::string_view digits) = 0;  ///< As they are written.
  virtual void string(std::string_view text) = 0;
  virtual void key(std::string_view key) = 0;
  virtual void begin_object() = 0;
  virtual void end_object() = 0;
  virtual void begin_list() = 0;
  virtual void end_list() = 0;

  /// The value that is being read, if a message about bad syntax can name it.
  [[nodiscard]] virtual std::string path() const { return {}; }
};

/// Parses UTF-8 JSON, which may have comments and trailing commas. Bad syntax gets
/// Error{invalid_argument}, whose field starts with the line and column.
void read_tokens(std::string_view text, TokenHandler& handler);

}  // namespace foretick::io::detail

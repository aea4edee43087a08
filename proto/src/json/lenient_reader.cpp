#include "foretick/wire/lenient_reader.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "foretick/settings.hpp"
#include "foretick/wire/encoding.hpp"
#include "foretick/wire/wording.hpp"
#include "json/message_builder.hpp"
#include "json/strict_syntax.hpp"

namespace foretick::io {
namespace {

using detail::MessageBuilder;
using detail::Scalar;

// Hands the parser's tokens to a builder. No document is kept, so depth costs no stack.
class TokenForwarder {
 public:
  TokenForwarder(MessageBuilder& builder, std::string_view text) : builder_(builder), text_(text) {}

  bool boolean(bool value) { return scalar(value); }
  bool number_unsigned(std::uint64_t value) { return scalar(value); }
  bool number_float(double value, const std::string& /*text*/) { return scalar(value); }
  bool string(const std::string& value) { return scalar(std::string_view(value)); }
  static bool binary(const nlohmann::json::binary_t& /*never in JSON text*/) { return false; }

  // Called only for a number with a minus sign, so 0 was written as -0.
  bool number_integer(std::int64_t value) { return value == 0 ? scalar(-0.0) : scalar(value); }

  bool null() { return forward(&MessageBuilder::null); }
  bool key(const std::string& key) { return forward(&MessageBuilder::key, key); }
  bool start_object(std::size_t /*size*/) { return forward(&MessageBuilder::begin_object); }
  bool start_array(std::size_t /*size*/) { return forward(&MessageBuilder::begin_list); }
  bool end_object() { return forward(&MessageBuilder::end); }
  bool end_array() { return forward(&MessageBuilder::end); }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    const std::string path = builder_.path();
    refuse(line_and_column(text_, bytes_read - 1) + (path.empty() ? "" : ", in " + path),
           detail::syntax_error_reason(error));
  }

 private:
  bool scalar(const Scalar& value) { return forward(&MessageBuilder::scalar, value); }

  template <class Method, class... Arguments>
  bool forward(Method method, const Arguments&... arguments) {
    try {
      (builder_.*method)(arguments...);
    } catch (const Error& error) {
      throw error.within(builder_.path());
    }
    return true;
  }

  MessageBuilder& builder_;
  std::string_view text_;
};

}  // namespace

void read_json(std::string_view content, google::protobuf::Message& message,
               std::size_t max_entities) {
  const std::string text = detail::to_strict_syntax(to_utf8(content));
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
    refuse("", "is empty; expected a JSON object");
  }

  MessageBuilder builder(message, std::max(max_entities, Limits().max_entities));
  TokenForwarder forwarder(builder, text);
  nlohmann::json::sax_parse(text, &forwarder);
}

}  // namespace foretick::io

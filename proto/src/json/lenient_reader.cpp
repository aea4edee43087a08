#include "foretick/wire/lenient_reader.hpp"

#include <algorithm>

#include "foretick/settings.hpp"
#include "foretick/wire/encoding.hpp"
#include "foretick/wire/wording.hpp"
#include "json/message_builder.hpp"
#include "json/tokens.hpp"

namespace foretick::io {
namespace {

using detail::MessageBuilder;
using detail::Scalar;

// Hands the parser's tokens to a builder, so that no document is kept.
class TokenForwarder final : public detail::TokenHandler {
 public:
  explicit TokenForwarder(MessageBuilder& builder) : builder_(builder) {}

  void null() override { forward(&MessageBuilder::null); }
  void boolean(bool value) override { scalar(value); }
  void number(std::string_view digits) override { scalar(detail::number_of(digits)); }
  void string(std::string_view text) override { scalar(text); }
  void key(std::string_view key) override { forward(&MessageBuilder::key, std::string(key)); }
  void begin_object() override { forward(&MessageBuilder::begin_object); }
  void end_object() override { forward(&MessageBuilder::end); }
  void begin_list() override { forward(&MessageBuilder::begin_list); }
  void end_list() override { forward(&MessageBuilder::end); }

  [[nodiscard]] std::string path() const override { return builder_.path(); }

 private:
  void scalar(const Scalar& value) { forward(&MessageBuilder::scalar, value); }

  template <class Method, class... Arguments>
  void forward(Method method, const Arguments&... arguments) {
    try {
      (builder_.*method)(arguments...);
    } catch (const Error& error) {
      throw error.within(builder_.path());
    }
  }

  MessageBuilder& builder_;
};

}  // namespace

void read_json(std::string_view content, google::protobuf::Message& message,
               std::size_t max_entities) {
  MessageBuilder builder(message, std::max(max_entities, Limits().max_entities));
  TokenForwarder forwarder(builder);
  detail::read_tokens(to_utf8(content), forwarder);
}

}  // namespace foretick::io

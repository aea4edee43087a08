#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <string>

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace foretick::server {

enum class Codec { proto, json };

/// An encoded message.
using Bytes = std::shared_ptr<const std::string>;

/// A reply that many calls send, and that is encoded only once in each form. Safe from many
/// threads.
class SharedReply {
 public:
  using Encoder = Bytes (*)(Codec, const google::protobuf::Message&);

  explicit SharedReply(std::shared_ptr<const google::protobuf::Message> message)
      : message_(std::move(message)) {}

  [[nodiscard]] const google::protobuf::Message& message() const { return *message_; }

  [[nodiscard]] Bytes bytes(Codec codec, Encoder encode) const {
    Form& form = forms_.at(static_cast<std::size_t>(codec));
    const std::scoped_lock lock(form.mutex);
    if (!form.bytes) {
      form.bytes = encode(codec, *message_);
    }
    return form.bytes;
  }

 private:
  struct Form {
    std::mutex mutex;
    Bytes bytes;
  };

  std::shared_ptr<const google::protobuf::Message> message_;
  mutable std::array<Form, 2> forms_;
};

}  // namespace foretick::server

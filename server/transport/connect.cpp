#include "transport/connect.hpp"

#include <fmt/core.h>
#include <google/protobuf/descriptor.h>

#include <utility>

#include "output/text.hpp"
#include "text/wording.hpp"
#include "transport/call_form.hpp"
#include "transport/codes.hpp"

namespace foretick::server::transport {
namespace {

// An envelope is a byte of flags, a big-endian length of four bytes, and a message.
constexpr std::size_t envelope_head_bytes = 5;
constexpr char plain_flag = 0;
constexpr char compressed_flag = 1;
constexpr char end_flag = 2;

std::string envelope(char flags, std::string_view message) {
  std::string bytes(1, flags);
  for (const unsigned shift : {24U, 16U, 8U, 0U}) {
    bytes += static_cast<char>(message.size() >> shift);
  }
  return bytes.append(message);
}

std::string error_json(const Status& status) {
  return fmt::format(R"({{"code":"{}","message":{}}})", name_of(status.code),
                     json_string(well_formed(status.message)));
}

class ConnectExchange final : public BlockingExchange {
 public:
  ConnectExchange(HttpConnection& connection, CallForm form, bool has_many_requests,
                  std::size_t max_bytes)
      : connection_(connection),
        form_(std::move(form)),
        has_many_requests_(has_many_requests),
        max_bytes_(max_bytes),
        interruption_(form_.deadline) {
    connection_.set_deadline(form_.deadline);
  }

  bool receive(google::protobuf::Message& request) override {
    if (!form_.compression.empty() && form_.compression != "gzip") {
      throw CallError(Code::unimplemented,
                      "a request's compression must be gzip or identity, not " +
                          io::detail::in_quotes(form_.compression));
    }
    if (std::exchange(has_read_, true) && !has_many_requests_) {
      return false;
    }
    if (has_many_requests_ && !connection_.await_body()) {
      return false;
    }
    decode(form_.codec, form_.streams ? read_envelope() : read_bare(), max_bytes_, request);
    return true;
  }

  bool send(const google::protobuf::Message& reply) override {
    std::string bytes = encode(form_.codec, reply);
    if (!form_.streams) {
      reply_ = std::move(bytes);  // The status goes in front of it, and is not known yet.
      return true;
    }
    const bool sent = connection_.stream(form_.content_type(), envelope(plain_flag, bytes), false);
    if (!sent) {
      interruption_.note_gone();
    }
    return sent;
  }

  Code interruption() override {
    return interruption_.check([this] { return connection_.is_abandoned(); });
  }

  void finish(const Status& status) {
    const bool succeeded = status.code == Code::ok;
    if (form_.streams) {
      const std::string end = succeeded ? "{}" : R"({"error":)" + error_json(status) + "}";
      connection_.stream(form_.content_type(), envelope(end_flag, end), true);
    } else if (succeeded) {
      connection_.respond(200, form_.content_type(), reply_);
    } else {
      respond_with_error(connection_, http_status_of(status.code), status);
    }
  }

 private:
  [[nodiscard]] std::string unpacked(std::string bytes) const {
    check_message_size(bytes.size(), max_bytes_);
    return form_.compression.empty() || bytes.empty() ? std::move(bytes)
                                                      : gunzip(bytes, max_bytes_);
  }

  std::string read_bare() {
    if (form_.message_in_url) {
      return unpacked(*form_.message_in_url);
    }
    check_message_size(connection_.request().content_length.value_or(0), max_bytes_);
    return unpacked(connection_.read_body(max_bytes_ + 1));
  }

  std::string read_exactly(std::size_t size) {
    std::string bytes = connection_.read_body(size);
    if (bytes.size() < size) {
      throw CallError(Code::invalid_argument, "the request ends before its envelope does");
    }
    return bytes;
  }

  std::string read_envelope() {
    const char flags = read_exactly(1).front();
    if (flags != plain_flag && (flags != compressed_flag || form_.compression.empty())) {
      throw CallError(Code::invalid_argument,
                      "each message of a stream must follow a zero byte and its length in four");
    }
    std::size_t size = 0;
    for (const char byte : read_exactly(envelope_head_bytes - 1)) {
      size = size << 8U | static_cast<unsigned char>(byte);
    }
    check_message_size(size, max_bytes_);

    std::string bytes = read_exactly(size);
    if (!has_many_requests_ && !connection_.read_body(1).empty()) {
      throw CallError(Code::invalid_argument, "this call takes one request, and was sent more");
    }
    return flags == compressed_flag ? unpacked(std::move(bytes)) : bytes;
  }

  HttpConnection& connection_;
  CallForm form_;
  bool has_many_requests_;
  std::size_t max_bytes_;
  Interruption interruption_;
  bool has_read_ = false;
  std::string reply_;
};

}  // namespace

void answer_call(Gateway& gateway, HttpConnection& connection, std::string_view peer,
                 const google::protobuf::MethodDescriptor& method) {
  const RequestHead& head = connection.request();
  if (head.method != "POST") {
    connection.add_field("Allow", allowed_http_methods(method));
  }

  ConnectExchange exchange(connection, form_of(head, method), method.client_streaming(),
                           gateway.limits().max_message_bytes());
  const Caller caller{Protocol::connect, peer, head.field("authorization")};
  exchange.finish(gateway.call(caller, method, exchange));
}

void respond_with_error(HttpConnection& connection, int http_status, const Status& status) {
  if (status.code == Code::unauthenticated) {
    connection.add_field("WWW-Authenticate", "Bearer");
  }
  connection.respond(http_status, "application/json", error_json(status) + '\n');
}

}  // namespace foretick::server::transport

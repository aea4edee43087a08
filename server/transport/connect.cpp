#include "transport/connect.hpp"

#include <google/protobuf/descriptor.h>

#include <utility>

#include "foretick/wire/wording.hpp"
#include "transport/call_form.hpp"
#include "transport/codes.hpp"
#include "transport/open_call.hpp"
#include "transport/stride.hpp"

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

// The size of the message in the envelope that `bytes` start with, if its head is there.
std::optional<std::size_t> enveloped_size(std::string_view bytes, bool may_be_compressed) {
  if (!bytes.empty() && bytes[0] != plain_flag &&
      (bytes[0] != compressed_flag || !may_be_compressed)) {
    throw CallError(Code::invalid_argument,
                    "each message of a stream must follow a zero byte and its length in four");
  }
  if (bytes.size() < envelope_head_bytes) {
    return std::nullopt;
  }
  std::size_t size = 0;
  for (const char byte : bytes.substr(1, envelope_head_bytes - 1)) {
    size = size << 8U | static_cast<unsigned char>(byte);
  }
  return size;
}

class ConnectCarrier final : public Carrier, public std::enable_shared_from_this<ConnectCarrier> {
 public:
  ConnectCarrier(HttpConnection& connection, CallForm form, std::shared_ptr<OpenCall> call,
                 bool has_many_requests)
      : connection_(connection.shared_from_this()),
        form_(std::move(form)),
        call_(std::move(call)),
        has_many_requests_(has_many_requests),
        stride_(connection.link()->limits().request_timeout) {}

  void receive() override {
    if (!has_failed_) {
      stride_.reset();
      look_for_request(nullptr);
    }
  }

  void send(Bytes reply) override {
    connection_->stream(
        form_.content_type(), envelope(plain_flag, *reply), false,
        [call = call_](bool has_left) { return has_left ? call->note_sent() : call->cancel(); });
  }

  void finish(Status status, Bytes reply) override {
    const auto keep_call = [call = call_](bool /*has_left*/) {};
    const bool succeeded = status.code == Code::ok;
    if (form_.streams) {
      const std::string end = succeeded ? "{}" : R"({"error":)" + error_json(status) + "}";
      connection_->stream(form_.content_type(), envelope(end_flag, end), true, keep_call);
    } else if (succeeded) {
      connection_->respond(200, form_.content_type(), reply ? std::string_view(*reply) : "",
                           keep_call);
    } else {
      respond_with_error(*connection_, http_status_of(status.code), status);
    }
  }

 private:
  void look_for_request(const HttpConnection::Failure& failure) {
    try {
      if (failure) {
        std::rethrow_exception(failure);
      }
      check_form();
      if (!(form_.streams ? deliver_enveloped() : deliver_bare())) {
        await_more();
      }
    } catch (const std::exception&) {
      has_failed_ = true;
      call_->deliver(Request::failed(std::current_exception()));
    }
  }

  // A stream may be quiet between its messages for as long as it likes.
  void await_more() {
    const std::size_t received = connection_->body().size();
    connection_->await_body(
        has_many_requests_ && received == 0 ? never : stride_.deadline(received),
        [self = shared_from_this()](const auto& failure) { self->look_for_request(failure); });
  }

  void check_form() const {
    if (!form_.refusal.empty()) {
      throw CallError(Code::invalid_argument, form_.refusal);
    }
    if (!form_.compression.empty() && form_.compression != "gzip") {
      throw CallError(Code::unimplemented,
                      "a request's compression must be gzip or identity, not " +
                          io::in_quotes(form_.compression));
    }
  }

  // This and the next return false if they need more of the body.
  bool deliver_bare() {
    if (form_.message_in_url) {
      deliver(*form_.message_in_url, !form_.compression.empty());
      return true;
    }
    std::string& body = connection_->body();
    call_->size_limit().check(connection_->request().content_length.value_or(body.size()));
    if (!connection_->has_whole_body()) {
      return false;
    }
    deliver(std::exchange(body, {}), !form_.compression.empty());
    return true;
  }

  bool deliver_enveloped() {
    std::string& body = connection_->body();
    const bool has_ended = connection_->has_whole_body();
    if (has_many_requests_ && has_ended && body.empty()) {
      call_->end_requests();
      return true;
    }

    const std::size_t size = enveloped_size(body, !form_.compression.empty()).value_or(0);
    call_->size_limit().check(size);
    const std::size_t end = envelope_head_bytes + size;
    if (body.size() < end && has_ended) {
      throw CallError(Code::invalid_argument, "the request ends before its envelope does");
    }
    if (body.size() > end && !has_many_requests_) {
      throw CallError(Code::invalid_argument, "this call takes one request, and was sent more");
    }
    if (body.size() < end || !(has_many_requests_ || has_ended)) {
      return false;
    }

    deliver(body.substr(envelope_head_bytes, size), body.front() == compressed_flag);
    body = body.substr(end);
    return true;
  }

  void deliver(std::string bytes, bool is_gzip) {
    const std::size_t size = bytes.size();
    call_->deliver(
        {size, [bytes = std::move(bytes), unpacks = is_gzip && size > 0, codec = form_.codec](
                   SizeLimit limit, google::protobuf::Message& message) {
           return unpacks ? decode(codec, gunzip(bytes, limit), limit, message)
                          : decode(codec, bytes, limit, message);
         }});
  }

  std::shared_ptr<HttpConnection> connection_;
  CallForm form_;
  std::shared_ptr<OpenCall> call_;
  bool has_many_requests_;
  Stride stride_;
  bool has_failed_ = false;
};

}  // namespace

void answer_call(HttpConnection& connection, const google::protobuf::MethodDescriptor& method) {
  const RequestHead& head = connection.request();
  if (head.method != "POST") {
    connection.add_field("Allow", allowed_http_methods(method));
  }
  CallForm form = form_of(head, method);
  connection.set_deadline(form.deadline);

  Link& link = *connection.link();
  const auto call = std::make_shared<OpenCall>(
      link.gateway(), Caller{Protocol::connect, link.peer(), form.codec, form.deadline}, method);
  const auto carrier = std::make_shared<ConnectCarrier>(connection, std::move(form), call,
                                                        method.client_streaming());
  call->start(on_loop(link.gateway().loop(), carrier), head.field("authorization"));
  link.watch_for_hangup([call] { call->cancel(); });
}

void respond_with_error(HttpConnection& connection, int http_status, const Status& status) {
  if (status.code == Code::unauthenticated) {
    connection.add_field("WWW-Authenticate", "Bearer");
  }
  connection.respond(http_status, "application/json", error_json(status) + '\n');
}

}  // namespace foretick::server::transport

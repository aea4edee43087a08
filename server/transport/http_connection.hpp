#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>

#include "transport/beast/request_parser.hpp"
#include "transport/beast/response_head.hpp"
#include "transport/link.hpp"

namespace foretick::server::transport {

/// The server's side of HTTP/1.1, for one request after another. It belongs to the loop, and lives
/// while it waits, or while something that is to respond holds it.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  /// Null, or a `CallError` for a request that is malformed, too slow or cut short.
  using Failure = std::exception_ptr;

  /// Gets each request's head, and must see to one response.
  using Answer = std::function<void(HttpConnection&, const Failure&)>;

  static void serve(std::shared_ptr<Link> link, Answer answer);

  HttpConnection(std::shared_ptr<Link> link, Answer answer);

  [[nodiscard]] const std::shared_ptr<Link>& link() const { return link_; }
  [[nodiscard]] const RequestHead& request() const { return parser_.value().head(); }

  /// What has come of the body. Its reader erases what it has used.
  [[nodiscard]] std::string& body() { return body_; }
  [[nodiscard]] bool has_whole_body() const { return parser_.value().is_done(); }

  /// Calls `then`, maybe at once, when the body has grown or ended. A response drops the wait.
  void await_body(Instant deadline, const std::function<void(const Failure&)>& then);

  /// The response does not wait much longer than this for the caller.
  void set_deadline(Instant deadline) { deadline_ = deadline; }

  /// For the response. Neither text may hold a line end.
  void add_field(std::string_view name, std::string_view value);
  void close_after_response() { reusable_ = false; }

  /// `then` is told whether the caller took it.
  using Sent = std::function<void(bool)>;
  void respond(int status, std::string_view content_type, std::string_view body, Sent then = {});

  /// Sends the next piece of a response with status 200.
  void stream(std::string_view content_type, std::string_view piece, bool is_last, Sent then);

 private:
  void await_request(Clock::duration patience);
  void read_head(Instant deadline);
  [[nodiscard]] Failure failure_after(Link::Wait wait);
  void stop_reading();
  [[nodiscard]] std::string start_response(int status, std::string_view content_type);
  void send(std::string bytes, bool is_last, Sent then);

  std::shared_ptr<Link> link_;
  Answer answer_;
  bool reusable_ = false;
  bool is_idle_ = false;

  // Of the present request.
  std::optional<RequestParser> parser_;
  std::string body_;
  ResponseHead response_;
  Instant deadline_ = never;
  bool owes_continue_ = false;
  bool responded_ = false;
};

}  // namespace foretick::server::transport

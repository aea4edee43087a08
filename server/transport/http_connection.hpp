#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "transport/channel.hpp"
#include "transport/request_parser.hpp"
#include "transport/transport_options.hpp"

namespace foretick::server::transport {

/// The server's side of HTTP/1.1, for one request after another. Reading throws `CallError` if
/// the request is malformed, too slow or cut short. Writing gives up on a caller that is gone.
class HttpConnection {
 public:
  HttpConnection(Channel& channel, const TransportLimits& limits);

  /// Reads the next request's head. False if none began in time, or the connection must end.
  [[nodiscard]] bool next_request();
  [[nodiscard]] const RequestHead& request() const { return parser_.value().head(); }

  /// No read or write of this request waits much longer.
  void set_deadline(Instant deadline) { deadline_ = deadline; }

  /// The body's next `size` bytes, or fewer at its end.
  [[nodiscard]] std::string read_body(std::size_t size);

  /// Waits, for as long as it takes, for the body to go on. False if it has ended.
  [[nodiscard]] bool await_body();

  /// For the response. Neither text may hold a line end.
  void add_field(std::string_view name, std::string_view value);
  void close_after_response() { reusable_ = false; }

  void respond(int status, std::string_view content_type, std::string_view body);

  /// Sends the next piece of a response with status 200. False if the caller is gone.
  bool stream(std::string_view content_type, std::string_view piece, bool is_last);

  [[nodiscard]] bool has_responded() const { return responded_; }
  [[nodiscard]] bool is_abandoned() const { return channel_.is_abandoned(); }

  /// Whether it was cut off for its slowness.
  [[nodiscard]] bool was_slow() const { return slow_; }

 private:
  bool receive(Instant deadline);
  void receive_body(Instant deadline);
  [[noreturn]] void give_up_reading(Instant deadline);
  void check_for_unread_body();
  std::string start_response(int status, std::string_view content_type);
  bool send(std::string_view bytes);

  Channel& channel_;
  TransportLimits limits_;
  std::string input_;  // Received, and not yet parsed.
  bool reusable_ = true;
  bool broken_ = false;
  bool slow_ = false;

  // Of the present request.
  std::optional<RequestParser> parser_;
  std::string body_;  // Parsed, and not yet read.
  std::string fields_;
  Instant deadline_ = never;
  bool owes_continue_ = false;
  bool responded_ = false;
};

}  // namespace foretick::server::transport

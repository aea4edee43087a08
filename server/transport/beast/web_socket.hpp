#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "transport/beast/request_parser.hpp"
#include "transport/link.hpp"

namespace foretick::server::transport {

/// RFC 6455's numbers.
enum class CloseCode { normal = 1000, going_away = 1001, not_text = 1003, refused = 1008 };

/// The server's side of a WebSocket that carries text. It belongs to the loop, which calls each
/// function later.
class WebSocket {
 public:
  /// Answers a request to upgrade. `then` gets the socket, unless the handshake fails.
  static void accept(std::shared_ptr<Link> link, const RequestHead& request,
                     std::function<void(std::shared_ptr<WebSocket>)> then);

  virtual ~WebSocket() = default;

  /// `then` gets the next message, or nothing once the socket has ended. A message that is binary,
  /// too large or too slow ends it.
  virtual void read(std::size_t max_bytes,
                    std::function<void(std::optional<std::string>)> then) = 0;

  /// Queues a message. `then` is told whether it left.
  virtual void write(std::string text, std::function<void(bool)> then) = 0;

  /// After the messages that are queued. No later one leaves.
  virtual void close(CloseCode code) = 0;
};

}  // namespace foretick::server::transport

#pragma once

#include <memory>
#include <string>

#include "transport/address.hpp"
#include "transport/channel.hpp"
#include "transport/net/event_loop.hpp"
#include "transport/net/tls.hpp"

namespace foretick::server::transport {

/// A connection to a server, for one thread that waits on it.
class ClientConnection {
 public:
  /// Through TLS if there is a context. Throws `Error`.
  ClientConnection(const Address& address, const TlsContext* tls, Instant deadline);

  /// False once the connection has ended. A deadline that passes ends it.
  bool send(std::string_view bytes, Instant deadline);

  /// Waits for more to come. False at the deadline, and once the connection has ended.
  bool receive(Instant deadline);

  /// All that has come.
  [[nodiscard]] const std::string& received() const { return received_; }

 private:
  EventLoop loop_;
  std::unique_ptr<Channel> channel_;
  std::string block_ = std::string(16384, '\0');
  std::string received_;
  bool is_receiving_ = false;
  bool has_ended_ = false;
};

}  // namespace foretick::server::transport

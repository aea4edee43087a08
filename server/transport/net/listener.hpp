#pragma once

#include <functional>
#include <memory>
#include <string>

#include "transport/address.hpp"
#include "transport/channel.hpp"
#include "transport/net/event_loop.hpp"
#include "transport/net/tls.hpp"

namespace foretick::server::transport {

/// A new connection, which closes unless it is taken in one of two ways.
class Arrival {
 public:
  virtual ~Arrival() = default;

  [[nodiscard]] virtual std::string peer() const = 0;

  /// Through TLS if there is a context. The handshake is part of the first move.
  [[nodiscard]] virtual std::unique_ptr<Channel> take_channel(const TlsContext* tls) = 0;

  /// A socket that never blocks, for the taker to close.
  [[nodiscard]] virtual int take_descriptor() = 0;
};

/// A port. Once the loop runs, it belongs to the loop, and it must not be destroyed before that
/// stops.
class Listener {
 public:
  /// Connections wait from now on. Throws `Error`, with `already_exists` if the port is taken.
  Listener(EventLoop& loop, const Address& address);
  ~Listener();

  /// Where it really listens, in numbers.
  [[nodiscard]] const Address& address() const;

  /// Hands each new connection to `take`, until `close`.
  void accept(std::function<void(Arrival&)> take);
  void close();

 private:
  class Acceptor;

  std::unique_ptr<Acceptor> acceptor_;
};

}  // namespace foretick::server::transport

#pragma once

#include <memory>

#include "transport/channel.hpp"
#include "transport/socket.hpp"
#include "transport/tls.hpp"

struct ssl_st;

namespace foretick::server::transport {

/// A socket's bytes, through TLS if there is a context. The handshake is part of the first move.
/// It blocks SIGPIPE in the thread that makes it, which must be the one that uses it.
class SocketChannel final : public Channel {
 public:
  SocketChannel(const Socket& socket, const TlsContext* tls);

  [[nodiscard]] std::size_t receive(std::span<char> room, Instant deadline) override;
  [[nodiscard]] std::size_t send(std::string_view bytes, Instant deadline) override;
  [[nodiscard]] bool is_abandoned() const override;

  /// Ends our side, and discards what still comes until the other side ends too. Closing on
  /// unread bytes would reset the connection, and the caller could lose its response.
  void finish(Instant deadline);

 private:
  template <class Move>
  std::size_t move_plainly(const Move& move, short event, Instant deadline);
  template <class Move>
  std::size_t move_securely(const Move& move, Instant deadline);

  const Socket& socket_;
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> session_;
  bool session_failed_ = false;
};

}  // namespace foretick::server::transport

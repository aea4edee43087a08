#include "transport/net/client_connection.hpp"

#include <optional>

#include "transport/net/socket_channel.hpp"

namespace foretick::server::transport {

ClientConnection::ClientConnection(const Address& address, const TlsContext* tls,
                                   Instant deadline) {
  TcpSocket socket(loop_.context());
  std::optional<AsioError> outcome;
  socket.async_connect(endpoint_of(address), [&](const AsioError& fault) { outcome = fault; });
  while (!outcome && loop_.run_ready(deadline - Clock::now())) {
  }
  check_socket(outcome.value_or(asio::error::timed_out), "connect to", address);
  channel_ = make_channel(std::move(socket), tls);
}

bool ClientConnection::send(std::string_view bytes, Instant deadline) {
  for (std::optional<std::size_t> sent; !bytes.empty() && sent != 0U; bytes.remove_prefix(*sent)) {
    sent.reset();
    channel_->send(bytes, [&](std::size_t size) { sent = size; });
    while (!sent) {
      if (!loop_.run_ready(deadline - Clock::now())) {
        channel_->close();
      }
    }
  }
  return bytes.empty();
}

bool ClientConnection::receive(Instant deadline) {
  const std::size_t had = received_.size();
  if (!has_ended_ && !std::exchange(is_receiving_, true)) {
    channel_->receive(block_, [this](std::size_t size) {
      received_.append(block_, 0, size);
      is_receiving_ = false;
      has_ended_ = size == 0;
    });
  }
  while (is_receiving_ && loop_.run_ready(deadline - Clock::now())) {
  }
  return received_.size() > had;
}

}  // namespace foretick::server::transport

#pragma once

#include <memory>

#include "transport/channel.hpp"
#include "transport/net/asio.hpp"
#include "transport/net/tls.hpp"

namespace foretick::server::transport {

/// Through TLS if there is a context. The handshake is part of the first move.
[[nodiscard]] std::unique_ptr<Channel> make_channel(TcpSocket socket, const TlsContext* tls);

}  // namespace foretick::server::transport

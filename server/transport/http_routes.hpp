#pragma once

#include "transport/link.hpp"

namespace foretick::server::transport {

/// Starts to answer requests, until the link ends: calls, a WebSocket, the viewer's files, /healthz
/// and /metrics.
void serve_http(std::shared_ptr<Link> link);

/// For a connection over the limit: answers one request, with `unavailable` unless it is /healthz.
void turn_away_http(std::shared_ptr<Link> link);

}  // namespace foretick::server::transport

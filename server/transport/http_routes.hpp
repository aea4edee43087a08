#pragma once

#include <string_view>

#include "transport/channel.hpp"
#include "transport/gateway.hpp"

namespace foretick::server::transport {

/// Answers requests until the connection ends: calls, the viewer's files, /healthz and /metrics.
/// `peer` is for the log. It needs no socket, and no input makes it throw.
void serve_http(Gateway& gateway, Channel& channel, std::string_view peer);

/// For a connection over the limit: answers one request, with `unavailable` unless it is /healthz.
void turn_away_http(Gateway& gateway, Channel& channel, std::string_view peer);

}  // namespace foretick::server::transport

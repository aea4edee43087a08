#pragma once

#include "transport/http_connection.hpp"

namespace foretick::server::transport {

/// Turns the connection into a WebSocket that carries many calls at once. Throws `CallError`,
/// before any response, if the request does not ask for that.
void serve_web_socket(HttpConnection& connection);

}  // namespace foretick::server::transport

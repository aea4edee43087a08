#pragma once

// What `serve` and `view` share.

#include <functional>

#include "cli/command_line.hpp"
#include "service/world_service.hpp"
#include "transport/server.hpp"

namespace foretick::server {

/// Holds SIGTERM and SIGINT back for `serve_until_stopped`, allows as many open files as the
/// system does, and takes over libraries' logs. It must come before any thread is started.
void prepare_to_serve();

/// Starts the server, calls `announce`, and at SIGTERM or SIGINT stops the service and the server.
/// The process then ends within five seconds, whatever is still at work.
[[nodiscard]] ExitStatus serve_until_stopped(transport::Server& server, WorldService& service,
                                             const std::function<void()>& announce);

}  // namespace foretick::server

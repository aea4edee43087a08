#pragma once

namespace foretick::server::transport {

/// Sends what gRPC and protobuf would print to our log, at the level `debug`: most of it is about
/// a caller's mistakes, and a stranger could fill the log with those.
void capture_library_logs();

}  // namespace foretick::server::transport

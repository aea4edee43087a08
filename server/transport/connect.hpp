#pragma once

// The Connect protocol: https://connectrpc.com/docs/protocol

#include "transport/http_connection.hpp"

namespace foretick::server::transport {

/// Answers a request for `method`. Throws `CallError`, before any response, for one that is not in
/// the protocol's form.
void answer_call(HttpConnection& connection, const google::protobuf::MethodDescriptor& method);

/// Responds with the protocol's JSON for an error.
void respond_with_error(HttpConnection& connection, int http_status, const Status& status);

}  // namespace foretick::server::transport

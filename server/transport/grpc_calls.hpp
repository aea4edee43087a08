#pragma once

#include <memory>

#include "transport/gateway.hpp"

namespace grpc {
class Service;
}  // namespace grpc

namespace foretick::server::transport {

/// A gRPC service, made from the descriptor, that passes each call to the gateway.
[[nodiscard]] std::unique_ptr<grpc::Service> make_grpc_service(Gateway& gateway);

}  // namespace foretick::server::transport

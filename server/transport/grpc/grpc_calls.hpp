#pragma once

#include <memory>

#include "transport/gateway.hpp"

namespace grpc {
class ServerBuilder;
}  // namespace grpc

namespace foretick::server::transport {

/// `WorldService` over gRPC, made from its descriptor. One thread takes all its calls' events.
///
/// It uses a completion queue, since the threads behind gRPC 1.51's callbacks sleep for 100 ms
/// after each idle second, and a call that came then would wait.
class GrpcCalls {
 public:
  /// It must outlive the server that is built, and that must be shut down first.
  GrpcCalls(Gateway& gateway, grpc::ServerBuilder& builder);
  ~GrpcCalls();

  /// Once the server has started.
  void start();

  /// Once it has been shut down. Waits for the calls' handlers.
  void stop();

 private:
  class Service;

  std::unique_ptr<Service> service_;
};

}  // namespace foretick::server::transport

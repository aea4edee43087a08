#pragma once

#include <memory>

#include "transport/gateway.hpp"
#include "transport/net/listener.hpp"

namespace foretick::server::transport {

/// The gRPC port, with the standard health and reflection services.
class GrpcServer {
 public:
  /// `tls` may be null.
  GrpcServer(Gateway& gateway, const TlsContext* tls);
  ~GrpcServer();

  /// On the loop.
  void take(Arrival& arrival);

  void set_serving(bool is_serving);

  /// Tells health checks that it is not serving.
  void begin_stop();

  /// Cancels the calls that are left at the deadline, and waits for their handlers.
  void finish_stop(Instant deadline);

  [[nodiscard]] std::size_t connections() const;

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace foretick::server::transport

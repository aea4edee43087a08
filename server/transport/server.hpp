#pragma once

#include <memory>
#include <optional>

#include "service/service.hpp"
#include "transport/address.hpp"
#include "transport/metrics.hpp"
#include "transport/transport_options.hpp"

namespace foretick::server::transport {

inline constexpr std::uint16_t default_grpc_port = 50051;
inline constexpr std::uint16_t default_http_port = 8080;

struct ServerOptions {
  /// A port is off without an address. Port 0 is any that is free.
  std::optional<Address> grpc{};
  std::optional<Address> http{};

  std::optional<TlsFiles> tls{};
  AccessRules access{};
  TransportLimits limits{};
};

/// Both ports.
class Server {
 public:
  /// Takes the ports, on which connections then wait for `start`. So a server that cannot have
  /// them fails before its service has touched any data. Throws `Error` for that, for bad TLS
  /// files, and for an address beyond loopback with neither a token nor `no_auth`.
  explicit Server(const ServerOptions& options);
  ~Server();

  /// Where it really listens.
  [[nodiscard]] const std::optional<Address>& grpc_address() const;
  [[nodiscard]] const std::optional<Address>& http_address() const;
  [[nodiscard]] bool is_beyond_loopback() const;

  /// `service` and `sampler` are in use until `stop`, or this is destroyed.
  void start(Service& service, Sampler sampler = {});

  /// Health checks fail unless it is `ok`, as it is at first.
  void set_readiness(const Status& readiness);

  /// Refuses new calls, and fails health checks. Calls that have begun go on.
  void close();

  /// Cancels the calls that are left, and waits for every handler.
  void stop();

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace foretick::server::transport

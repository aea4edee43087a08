#pragma once

#include <atomic>
#include <mutex>
#include <string_view>

#include "service/service.hpp"
#include "transport/access.hpp"
#include "transport/blocking_exchange.hpp"
#include "transport/metrics.hpp"
#include "transport/transport_options.hpp"

namespace google::protobuf {
class ServiceDescriptor;
}  // namespace google::protobuf

namespace foretick::server::transport {

/// `foretick.v1.WorldService`.
[[nodiscard]] const google::protobuf::ServiceDescriptor& service_descriptor();

struct Caller {
  Protocol protocol = Protocol::grpc;
  std::string_view address{};
  std::string_view authorization{};
};

/// What both ports pass their calls through: the token, the limit on calls, metrics and the log.
/// Safe from many threads.
class Gateway {
 public:
  Gateway(Service& service, const AccessRules& rules, const TransportLimits& limits);

  /// Reads nothing from a caller that it refuses. The status's message is short, and valid UTF-8.
  [[nodiscard]] Status call(const Caller& caller, const google::protobuf::MethodDescriptor& method,
                            BlockingExchange& exchange);

  /// Who sent this `Authorization`. Counts a refusal, and throws CallError{unauthenticated}.
  [[nodiscard]] Credentials identify(std::string_view authorization);

  /// Counts and logs a refusal.
  void note(Refusal refusal, std::string_view address, std::string_view reason);

  /// From now on calls are refused, and those that are cut short end with `unavailable`.
  void close() { closed_ = true; }
  [[nodiscard]] bool closed() const { return closed_; }

  /// What health checks are told until it is closed. Calls are taken whatever it is.
  void set_readiness(const Status& readiness);
  [[nodiscard]] Status readiness() const;

  [[nodiscard]] const Access& access() const { return access_; }
  [[nodiscard]] const TransportLimits& limits() const { return limits_; }
  [[nodiscard]] Metrics& metrics() { return metrics_; }

 private:
  Status admit(const Caller& caller, const google::protobuf::MethodDescriptor& method,
               BlockingExchange& exchange);

  Service& service_;
  Access access_;
  TransportLimits limits_;
  Metrics metrics_;
  std::atomic<std::size_t> calls_ = 0;
  std::atomic<bool> closed_ = false;
  mutable std::mutex readiness_mutex_;
  Status readiness_;
};

}  // namespace foretick::server::transport

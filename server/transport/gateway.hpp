#pragma once

#include <atomic>
#include <list>
#include <mutex>
#include <string_view>

#include "service/service.hpp"
#include "transport/access.hpp"
#include "transport/metrics.hpp"
#include "transport/net/event_loop.hpp"
#include "transport/size_limit.hpp"
#include "transport/transport_options.hpp"
#include "transport/workers.hpp"

namespace google::protobuf {
class ServiceDescriptor;
}  // namespace google::protobuf

namespace foretick::server::transport {

/// `foretick.v1.WorldService`.
[[nodiscard]] const google::protobuf::ServiceDescriptor& service_descriptor();

/// One of its calls. Throws CallError{unimplemented}, which suggests another name.
[[nodiscard]] const google::protobuf::MethodDescriptor& method_named(const std::string& name);

struct Caller {
  Protocol protocol = Protocol::grpc;
  std::string address{};
  Codec codec = Codec::proto;
  Instant deadline = never;
};

/// What every protocol passes its calls through: the token, the limit on calls, the threads,
/// metrics and the log. Safe from many threads.
class Gateway {
 public:
  /// Counts against the limit on calls for as long as it is held.
  using Place = std::shared_ptr<const void>;

  Gateway(EventLoop& loop, Service& service, const AccessRules& rules,
          const TransportLimits& limits);

  /// Who sent this `Authorization`. Counts a refusal, and throws CallError{unauthenticated}.
  [[nodiscard]] Credentials identify(std::string_view authorization);

  [[nodiscard]] SizeLimit size_limit(const Credentials& credentials) const;

  /// `cancel` is for `cancel_calls`. Throws `CallError` if the server is full or stopping.
  [[nodiscard]] Place admit(std::function<void()> cancel);

  /// Counts and logs a call, and gives its status for the caller: short, and valid UTF-8.
  [[nodiscard]] Status conclude(const Caller& caller,
                                const google::protobuf::MethodDescriptor& method, Status status,
                                Clock::duration time);

  /// Counts and logs a refusal.
  void note(Refusal refusal, std::string_view address, std::string_view reason);

  /// From now on calls are refused, and those that are cut short end with `unavailable`.
  void close() { closed_ = true; }
  [[nodiscard]] bool closed() const { return closed_; }

  /// What health checks are told until it is closed. Calls are taken whatever it is.
  void set_readiness(const Status& readiness);
  [[nodiscard]] Status readiness() const;

  void cancel_calls();

  /// Waits for the handlers' steps that are under way or due.
  void await_steps();

  [[nodiscard]] EventLoop& loop() { return loop_; }
  [[nodiscard]] Service& service() { return service_; }
  [[nodiscard]] const Access& access() const { return access_; }
  [[nodiscard]] const TransportLimits& limits() const { return limits_; }
  [[nodiscard]] Metrics& metrics() { return metrics_; }

  /// For steps that may wait, each of which gets a thread, and for those that only compute.
  [[nodiscard]] Workers& call_workers() { return call_workers_; }
  [[nodiscard]] Workers& update_workers() { return update_workers_; }

 private:
  EventLoop& loop_;
  Service& service_;
  Access access_;
  TransportLimits limits_;
  Metrics metrics_;
  std::atomic<bool> closed_ = false;

  mutable std::mutex readiness_mutex_;
  Status readiness_;

  std::mutex mutex_;
  std::list<std::function<void()>> cancels_;  // One for each call.

  // Last, so that their threads end first.
  Workers call_workers_;
  Workers update_workers_;
};

}  // namespace foretick::server::transport

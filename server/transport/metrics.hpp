#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "service/status.hpp"

namespace foretick::server::transport {

enum class Protocol { grpc, connect, websocket };

/// Why a connection or request was turned away before it reached a handler.
enum class Refusal { token, host, origin, connections, calls, slow, malformed };

/// A figure that is kept elsewhere. It is a counter if its name ends in "_total", or else a gauge.
struct Sample {
  template <class Number>
  Sample(std::string_view its_name, std::string_view its_help, Number its_value)
      : name(its_name), help(its_help), value(static_cast<double>(its_value)) {}

  std::string name;
  std::string help;
  double value;
};

using Sampler = std::function<std::vector<Sample>()>;

/// What `GET /metrics` tells. Every label comes from a fixed set, and none from a caller's text.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  /// The one member that is not safe from many threads: use it before serving starts.
  void add_sampler(Sampler sampler);

  void count_call(Protocol protocol, const std::string& method, Code code);
  void time_call(const std::string& method, std::chrono::duration<double> time);
  void count_refusal(Refusal refusal);

  /// In Prometheus's text format.
  [[nodiscard]] std::string text() const;

 private:
  struct Families;

  std::unique_ptr<Families> families_;
  std::vector<Sampler> samplers_;
};

[[nodiscard]] std::string name_of(Protocol protocol);

}  // namespace foretick::server::transport

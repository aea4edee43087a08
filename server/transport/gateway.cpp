#include "transport/gateway.hpp"

#include <fmt/core.h>
#include <google/protobuf/descriptor.h>

#include "foretick/v1/service.pb.h"
#include "output/log.hpp"
#include "output/text.hpp"
#include "text/wording.hpp"
#include "transport/codes.hpp"
#include "transport/interruption.hpp"

namespace foretick::server::transport {
namespace {

// gRPC may triple a message's bytes, and its clients drop trailers of over 8 KiB.
constexpr std::size_t max_status_bytes = 2000;

Status stopping_status() { return {Code::unavailable, "the server is stopping"}; }

void log_call(const Caller& caller, const std::string& method, const Status& status,
              std::chrono::duration<double, std::milli> time) {
  const bool our_fault = http_status_of(status.code) == 500;
  const LogLevel level = our_fault ? LogLevel::error : LogLevel::debug;
  if (is_logged(level)) {
    log_event(level, "call",
              {{"method", method},
               {"code", name_of(status.code)},
               {"ms", fmt::format("{:.3f}", time.count())},
               {"protocol", name_of(caller.protocol)},
               {"peer", caller.address},
               {"reason", status.message}});
  }
}

}  // namespace

const google::protobuf::ServiceDescriptor& service_descriptor() {
  return *v1::StepRequest::descriptor()->file()->FindServiceByName("WorldService");
}

Gateway::Gateway(Service& service, const AccessRules& rules, const TransportLimits& limits)
    : service_(service), access_(rules), limits_(limits) {
  metrics_.add_sampler([this] {
    return std::vector<Sample>{{"foretick_open_calls", "Calls in progress.", calls_.load()}};
  });
}

Status Gateway::call(const Caller& caller, const google::protobuf::MethodDescriptor& method,
                     BlockingExchange& exchange) {
  const Instant start = Clock::now();
  Status status = admit(caller, method, exchange);
  if (status.code == Code::canceled && closed_) {
    status = stopping_status();
  }
  status.message = io::detail::shortened(well_formed(status.message), max_status_bytes);

  const auto time = Clock::now() - start;
  metrics_.count_call(caller.protocol, method.name(), status.code);
  if (!method.client_streaming() && !method.server_streaming()) {
    metrics_.time_call(method.name(), time);
  }
  log_call(caller, method.name(), status, time);
  return status;
}

Status Gateway::admit(const Caller& caller, const google::protobuf::MethodDescriptor& method,
                      BlockingExchange& exchange) {
  Status status;
  ++calls_;
  try {
    const Credentials credentials = identify(caller.authorization);
    if (closed_) {
      throw CallError(Code::unavailable, stopping_status().message);
    }
    if (calls_ > limits_.max_calls) {
      metrics_.count_refusal(Refusal::calls);
      throw CallError(Code::resource_exhausted,
                      fmt::format("the server is at its limit of {} calls at once; see --max-calls",
                                  limits_.max_calls));
    }
    exchange.run(*service_.open(method, credentials, exchange), method);
  } catch (const std::exception&) {
    status = status_of_current_exception();
  }
  --calls_;
  return status;
}

Credentials Gateway::identify(std::string_view authorization) {
  const Status as_operator = access_.check_token(authorization);
  if (as_operator.code == Code::ok) {
    return {};
  }
  try {
    const std::optional<std::string_view> token = bearer_token(authorization);
    return token ? service_.identify(*token)
                 : throw CallError(as_operator.code, as_operator.message);
  } catch (const CallError&) {
    metrics_.count_refusal(Refusal::token);
    throw;
  }
}

void Gateway::set_readiness(const Status& readiness) {
  const std::scoped_lock lock(readiness_mutex_);
  readiness_ = readiness;
}

Status Gateway::readiness() const {
  const std::scoped_lock lock(readiness_mutex_);
  return closed_ ? stopping_status() : readiness_;
}

void Gateway::note(Refusal refusal, std::string_view address, std::string_view reason) {
  metrics_.count_refusal(refusal);
  log_event(LogLevel::debug, "refused", {{"peer", address}, {"reason", reason}});
}

}  // namespace foretick::server::transport

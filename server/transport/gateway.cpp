#include "transport/gateway.hpp"

#include <fmt/core.h>
#include <google/protobuf/descriptor.h>

#include <algorithm>

#include "foretick/v1/service.pb.h"
#include "foretick/wire/wording.hpp"
#include "output/log.hpp"
#include "output/text.hpp"
#include "transport/codes.hpp"

namespace foretick::server::transport {
namespace {

// gRPC may triple a message's bytes, and its clients drop trailers of over 8 KiB.
constexpr std::size_t max_status_bytes = 2000;

// The service allows a player less. This spares holding and decoding what is far over that, even as
// JSON.
constexpr std::size_t largest_players_request = std::size_t{1} << 20U;

constexpr const char* stopping_message = "the server is stopping";

// Many times an ordinary update, even one that is put aside for a while.
constexpr std::chrono::milliseconds longest_update_tenure{20};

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

const google::protobuf::MethodDescriptor& method_named(const std::string& name) {
  const google::protobuf::ServiceDescriptor& service = service_descriptor();
  if (const auto* method = service.FindMethodByName(name)) {
    return *method;
  }
  std::vector<std::string> names;
  names.reserve(static_cast<std::size_t>(service.method_count()));
  for (int index = 0; index < service.method_count(); ++index) {
    names.push_back(service.method(index)->name());
  }
  throw CallError(Code::unimplemented,
                  "there is no call " + io::in_quotes(name) + "; " + io::suggestion(name, names));
}

Gateway::Gateway(EventLoop& loop, Service& service, const AccessRules& rules,
                 const TransportLimits& limits)
    : loop_(loop),
      service_(service),
      access_(rules),
      limits_(limits),
      update_workers_(std::max(1U, std::thread::hardware_concurrency()), longest_update_tenure) {
  metrics_.add_sampler([this] {
    const std::scoped_lock lock(mutex_);
    return std::vector<Sample>{{"foretick_open_calls", "Calls in progress.", cancels_.size()}};
  });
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

SizeLimit Gateway::size_limit(const Credentials& credentials) const {
  return credentials.player ? SizeLimit{largest_players_request, true}
                            : SizeLimit{limits_.max_message_bytes()};
}

Gateway::Place Gateway::admit(std::function<void()> cancel) {
  std::unique_lock lock(mutex_);
  if (closed_) {
    throw CallError(Code::unavailable, stopping_message);
  }
  if (cancels_.size() >= limits_.max_calls) {
    metrics_.count_refusal(Refusal::calls);
    throw CallError(Code::resource_exhausted,
                    fmt::format("the server is at its limit of {} calls at once; see --max-calls",
                                limits_.max_calls));
  }

  const auto entry = cancels_.insert(cancels_.end(), std::move(cancel));
  lock.unlock();
  return {&*entry, [this, entry](const void* /*place*/) {
            const std::scoped_lock held(mutex_);
            cancels_.erase(entry);
          }};
}

Status Gateway::conclude(const Caller& caller, const google::protobuf::MethodDescriptor& method,
                         Status status, Clock::duration time) {
  if (status.code == Code::canceled && closed_) {
    status = {Code::unavailable, stopping_message};
  }
  status.message = io::shortened(well_formed(status.message), max_status_bytes);

  metrics_.count_call(caller.protocol, method.name(), status.code);
  if (!method.client_streaming() && !method.server_streaming()) {
    metrics_.time_call(method.name(), time);
  }
  log_call(caller, method.name(), status, time);
  return status;
}

void Gateway::cancel_calls() {
  std::unique_lock lock(mutex_);
  const std::list<std::function<void()>> cancels = cancels_;
  lock.unlock();
  for (const auto& cancel : cancels) {
    cancel();
  }
}

void Gateway::await_steps() {
  call_workers_.await_idle();
  update_workers_.await_idle();
}

void Gateway::set_readiness(const Status& readiness) {
  const std::scoped_lock lock(readiness_mutex_);
  readiness_ = readiness;
}

Status Gateway::readiness() const {
  const std::scoped_lock lock(readiness_mutex_);
  return closed_ ? Status{Code::unavailable, stopping_message} : readiness_;
}

void Gateway::note(Refusal refusal, std::string_view address, std::string_view reason) {
  metrics_.count_refusal(refusal);
  log_event(LogLevel::debug, "refused", {{"peer", address}, {"reason", reason}});
}

}  // namespace foretick::server::transport

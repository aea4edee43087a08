#include "callback.hpp"

#include <atomic>
#include <cstring>
#include <utility>

#include "status.hpp"

namespace foretick::c {
namespace {

thread_local const Callback* innermost = nullptr;

}  // namespace

Callback::Callback(Place place)
    : place_(place), outer_(std::exchange(innermost, this)), failures_before_(failure_count()) {}

Callback::~Callback() { innermost = outer_; }

std::uint64_t Callback::present() {
  static std::atomic<std::uint64_t> drawn = 0;
  if (innermost == nullptr) {
    return 0;
  }
  if (innermost->number_ == 0) {
    innermost->number_ = ++drawn;
  }
  return innermost->number_;
}

void Callback::check_use(std::string_view argument, std::uint64_t made_in) {
  if (innermost == nullptr) {
    return;
  }
  if (innermost->place_ == Place::in_tick) {
    throw Misuse(FT_BUSY, argument, "cannot be used by a behaviour or a stop check");
  }
  if (made_in != present()) {
    throw Misuse(FT_BUSY, argument,
                 "cannot be used by a rollout's function, which has only its outcome's world");
  }
}

void Callback::check(const ft_status& returned) const {
  int status = 0;  // C may return a number that the enum cannot hold in C++.
  std::memcpy(&status, &returned, sizeof status);

  if (status != FT_OK) {
    const bool has_reason = failure_count() != failures_before_ && last_failure() == status;
    throw_status(status,
                 has_reason ? ft_error_message() : "returned the status " + std::to_string(status));
  }
}

StopCheck stop_check(ft_stop_function stop, void* user) {
  if (stop == nullptr) {
    return {};
  }
  return [stop, user] {
    const Callback callback(Callback::Place::in_tick);
    return stop(user) != 0;
  };
}

}  // namespace foretick::c

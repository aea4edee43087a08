#include "callback.hpp"

#include <cstring>
#include <utility>

#include "status.hpp"

namespace foretick::c {
namespace {

thread_local std::optional<Callback::Place> present_place;

}  // namespace

Callback::Callback(Place place)
    : outer_(std::exchange(present_place, place)), failures_before_(failure_count()) {}

Callback::~Callback() { present_place = outer_; }

std::optional<Callback::Place> Callback::present() { return present_place; }

void Callback::check(const ft_status& returned) const {
  int status = 0;  // C may return a number that the enum cannot hold in C++.
  std::memcpy(&status, &returned, sizeof status);

  if (status != FT_OK) {
    const bool has_reason = failure_count() != failures_before_;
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

#include "service/worlds/turns.hpp"

namespace foretick::server {

void check_stop(const StopCheck& stop) {
  if (stop && stop()) {
    throw Error(ErrorCode::cancelled, "", "the call was stopped");
  }
}

Turn::Turn(Turns& turns, const StopCheck& stop) : turns_(turns) {
  constexpr std::chrono::milliseconds between_checks(20);

  std::unique_lock lock(turns_.mutex_);
  place_ = turns_.queue_.emplace(turns_.queue_.end());
  try {
    while (!turns_.moved_.wait_for(lock, between_checks,
                                   [this] { return place_ == turns_.queue_.begin(); })) {
      check_stop(stop);
    }
  } catch (...) {
    turns_.queue_.erase(place_);
    throw;
  }
}

Turn::~Turn() {
  const std::scoped_lock lock(turns_.mutex_);
  turns_.queue_.erase(place_);
  turns_.moved_.notify_all();
}

}  // namespace foretick::server

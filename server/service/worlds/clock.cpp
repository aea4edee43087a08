#include "service/worlds/clock.hpp"

#include <utility>

namespace foretick::server {

void TickCounts::add(Overrun overrun) {
  ++ticks;
  late += overrun.late ? 1 : 0;
  dropped += overrun.dropped;
}

Clock::Clock(int tick_rate, std::function<bool()> tick, TickCounts& totals)
    : tick_rate_(tick_rate), tick_(std::move(tick)), totals_(totals) {}

Clock::~Clock() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    ++changes_;
  }
  changed_.notify_one();
  if (thread_.joinable()) {
    thread_.join();
  }
}

void Clock::set_running(bool running) {
  const std::scoped_lock lock(mutex_);
  if (running == pace_.has_value()) {
    return;
  }
  if (!thread_.joinable()) {
    thread_ = std::thread([this] { keep_time(); });
  }
  pace_ = running ? std::optional(Pace(tick_rate_, Instant::clock::now())) : std::nullopt;
  ++changes_;
  changed_.notify_one();
}

void Clock::keep_time() {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    const auto has_changed = [this, seen = changes_] { return changes_ != seen; };
    if (!pace_) {
      changed_.wait(lock, has_changed);
    } else if (!changed_.wait_until(lock, pace_->due(), has_changed)) {
      lock.unlock();
      const bool ticked = tick_();
      lock.lock();

      const Overrun overrun = has_changed() ? Overrun{} : pace_->finish(Instant::clock::now());
      if (ticked) {
        counts_.add(overrun);
        totals_.add(overrun);
      }
    }
  }
}

}  // namespace foretick::server

#include "transport/watchdog.hpp"

namespace foretick::server::transport {

Watchdog::Watch::Watch(Watchdog& watchdog, Instant due, std::function<void()> ring)
    : watchdog_(watchdog) {
  const std::lock_guard lock(watchdog_.mutex_);
  alarm_ = watchdog_.alarms_.insert(watchdog_.alarms_.end(), {due, std::move(ring)});
}

Watchdog::Watch::~Watch() {
  const std::lock_guard lock(watchdog_.mutex_);
  watchdog_.alarms_.erase(alarm_);
}

Watchdog::Watchdog(Clock::duration period) : thread_(&Watchdog::run, this, period) {}

Watchdog::~Watchdog() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  stopped_.notify_one();
  thread_.join();
}

void Watchdog::run(Clock::duration period) {
  std::unique_lock lock(mutex_);
  while (!stopped_.wait_for(lock, period, [this] { return stopping_; })) {
    const Instant now = Clock::now();
    for (Alarm& alarm : alarms_) {
      if (alarm.due <= now) {
        alarm.due = never;
        alarm.ring();
      }
    }
  }
}

}  // namespace foretick::server::transport

#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "service/worlds/pace.hpp"

namespace foretick::server {

struct TickCounts {
  void add(Overrun overrun);

  std::atomic<std::uint64_t> ticks = 0;
  std::atomic<std::uint64_t> late = 0;
  std::atomic<std::uint64_t> dropped = 0;
};

/// Calls a function at a steady rate, on a thread of its own, so that no world waits for another.
class Clock {
 public:
  /// `tick` says whether it made one, and must not throw. Ticks are also added to `totals`.
  Clock(int tick_rate, std::function<bool()> tick, TickCounts& totals);

  /// Waits for a tick that is under way.
  ~Clock();

  /// A clock that starts counts from now. It does not wait, so `tick` may call it.
  void set_running(bool running);

  [[nodiscard]] const TickCounts& counts() const { return counts_; }

 private:
  void keep_time();

  int tick_rate_;
  std::function<bool()> tick_;
  TickCounts counts_;
  TickCounts& totals_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Pace> pace_;  // While it runs.
  std::uint64_t changes_ = 0;
  bool closing_ = false;
  std::thread thread_;  // From its first start.
};

}  // namespace foretick::server

#include "math/stop.hpp"

#include <atomic>
#include <chrono>
#include <exception>

#include "foretick/error.hpp"

namespace foretick::detail {

/// Asks a check on behalf of any number of threads, one at a time, and remembers why it stopped.
class StopPoller {
 public:
  explicit StopPoller(const StopCheck& check) : check_(check), due_(Clock::now() + interval) {}

  void poll() {
    throw_if_stopped();
    Clock::time_point due = due_.load(std::memory_order_relaxed);
    if (Clock::now() >= due && due_.compare_exchange_strong(due, Clock::time_point::max())) {
      ask();
    }
  }

  void throw_if_stopped() const {
    if (stopped_.load(std::memory_order_acquire)) {
      std::rethrow_exception(reason_);
    }
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds interval{1};

  void ask() {
    try {
      check_stop(check_);
    } catch (...) {
      reason_ = std::current_exception();
      stopped_.store(true, std::memory_order_release);
      throw;
    }
    due_ = Clock::now() + interval;
  }

  const StopCheck& check_;
  std::atomic<Clock::time_point> due_;  // Never, while a thread is asking and after a stop.
  std::atomic<bool> stopped_ = false;
  std::exception_ptr reason_;
};

constinit thread_local StopPoller* current_poller = nullptr;

void run_stoppable(const StopCheck& check, FunctionRef<void()> work) {
  if (!check) {
    const PollerScope scope(nullptr);  // A behaviour may be stepping a world of its own.
    work();
    return;
  }

  // A custom behaviour may catch what a poll threw inside a query, or throw something else for it.
  StopPoller poller(check);
  const PollerScope scope(&poller);
  try {
    work();
  } catch (...) {
    poller.throw_if_stopped();
    throw;
  }
  poller.throw_if_stopped();
}

void poll(StopPoller& poller) { poller.poll(); }

void check_stop(const StopCheck& check) {
  if (check && check()) {
    throw Error(ErrorCode::cancelled, "", "the call was stopped");
  }
}

}  // namespace foretick::detail

#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <limits>
#include <list>
#include <mutex>
#include <thread>

#include "transport/instant.hpp"

namespace foretick::server::transport {

/// Threads for tasks that may block or take long. They are made as needed, and end after a rest.
/// Safe from many threads.
class Workers {
 public:
  /// Each task starts at once.
  Workers() = default;

  /// Only `lanes` tasks run at once, in order of arrival. One that outlasts `tenure` no longer
  /// counts, so it shuts nobody out.
  Workers(std::size_t lanes, Clock::duration tenure) : lanes_(lanes), tenure_(tenure) {}

  /// Finishes the tasks that wait.
  ~Workers();

  /// The task must not throw.
  void run(std::function<void()> task);

  /// Waits until no task runs or waits.
  void await_idle();

 private:
  using Threads = std::list<std::thread>;

  struct Sleeper {
    std::condition_variable called;
    bool is_called = false;
  };

  // All but `work` need the lock.
  void work(Threads::iterator self);
  [[nodiscard]] bool can_start() const;
  [[nodiscard]] Instant next_free() const;
  void run_first(std::unique_lock<std::mutex>& lock);
  void call_lookout();
  bool add_thread();
  bool sleep_until_called(std::unique_lock<std::mutex>& lock);

  std::size_t lanes_ = std::numeric_limits<std::size_t>::max();
  Clock::duration tenure_{};

  std::mutex mutex_;
  std::deque<std::function<void()>> queue_;
  std::list<Instant> starts_;  // Of the tasks that run, earliest first.
  std::condition_variable settled_;

  // One thread at a time is called to the queue, and calls the next if it leaves tasks there. So a
  // burst of short tasks takes few threads.
  bool has_lookout_ = false;
  std::condition_variable lane_freed_;
  std::list<Sleeper*> sleepers_;  // The last is called first, so that the others can end.

  Threads threads_;
  std::thread last_ended_;  // Each thread that ends joins the one before it.
  bool is_closing_ = false;
};

}  // namespace foretick::server::transport

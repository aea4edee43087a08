#pragma once

// How long work is stopped in its middle. `for_each_block` polls before each block, on whichever
// thread runs it, so only a long serial loop needs a `poll_stop` of its own.

#include <utility>

#include "foretick/stop_check.hpp"
#include "math/function_ref.hpp"

namespace foretick::detail {

class StopPoller;

/// That of the `run_stoppable` which this thread works for, or null.
extern constinit thread_local StopPoller* current_poller;

/// Runs `work`, whose polls ask `check` about once a millisecond, and not in the first. Once that
/// says true this throws Error{cancelled}, whatever `work` has made of what a poll threw.
/// Scratch memory that `work` was using must then be given up, since it is left half written.
void run_stoppable(const StopCheck& check, FunctionRef<void()> work);

void poll(StopPoller& poller);

/// Throws if this thread's work is to stop. It costs one load where there is no check, and a look
/// at the clock where there is one.
inline void poll_stop() {
  if (current_poller != nullptr) [[unlikely]] {
    poll(*current_poller);
  }
}

/// Throws Error{cancelled} if there is a check and it says so now.
void check_stop(const StopCheck& check);

/// While it lives, this thread's polls go to `poller`, or nowhere if that is null.
class PollerScope {
 public:
  explicit PollerScope(StopPoller* poller) : outer_(std::exchange(current_poller, poller)) {}
  ~PollerScope() { current_poller = outer_; }
  PollerScope(const PollerScope&) = delete;
  PollerScope& operator=(const PollerScope&) = delete;

 private:
  StopPoller* outer_;
};

}  // namespace foretick::detail

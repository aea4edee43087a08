#pragma once

#include <condition_variable>
#include <list>
#include <mutex>

#include "foretick/timeline.hpp"

namespace foretick::server {

/// Throws Error{cancelled} if there is a check, and it says to stop.
void check_stop(const StopCheck& stop);

/// A lock that is given in the order that it was asked for, so that a clock which is behind cannot
/// keep callers out.
class Turns {
 private:
  friend class Turn;

  std::mutex mutex_;
  std::condition_variable moved_;
  std::list<std::monostate> queue_;
};

class Turn {
 public:
  /// Waits for it. Throws Error{cancelled} if `stop` ends the wait.
  explicit Turn(Turns& turns, const StopCheck& stop = {});
  ~Turn();

  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

 private:
  Turns& turns_;
  std::list<std::monostate>::iterator place_;
};

}  // namespace foretick::server

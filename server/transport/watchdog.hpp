#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

#include "transport/interruption.hpp"

namespace foretick::server::transport {

/// Gives a time limit to calls that block and have none of their own.
class Watchdog {
  struct Alarm {
    Instant due;
    std::function<void()> ring;
  };

 public:
  /// Unless it is destroyed first, `ring` is called a little after `due`, from another thread.
  class Watch {
   public:
    Watch(Watchdog& watchdog, Instant due, std::function<void()> ring);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

   private:
    Watchdog& watchdog_;
    std::list<Alarm>::iterator alarm_;
  };

  /// It looks at its watches once in each `period`, so that setting one wakes no thread.
  explicit Watchdog(Clock::duration period);
  ~Watchdog();

 private:
  void run(Clock::duration period);

  std::mutex mutex_;
  std::condition_variable stopped_;
  bool stopping_ = false;
  std::list<Alarm> alarms_;
  std::thread thread_;
};

}  // namespace foretick::server::transport

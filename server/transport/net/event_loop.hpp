#pragma once

#include <functional>
#include <memory>

#include "transport/instant.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): Asio names it.
}  // namespace boost::asio

namespace foretick::server::transport {

/// Where every wait for a socket or a time ends. One thread runs it, and nothing on it may block.
class EventLoop {
 public:
  EventLoop();
  ~EventLoop();

  /// These two are safe from any thread. Tasks run in the order that they were posted.
  void post(std::function<void()> task);
  void stop();

  /// Until `stop`. What a task throws is logged.
  void run();

  /// Runs what is ready, after waiting up to `patience` for something to be. False if nothing was.
  bool run_ready(Clock::duration patience = {});

  [[nodiscard]] boost::asio::io_context& context();

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

/// Calls a function on the loop at a time, which is cheap to put off. Safe from many threads, but
/// only on the loop does destroying it rule out one more call.
class Alarm {
 public:
  Alarm(EventLoop& loop, std::function<void()> ring);
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;

  /// In place of any time that it had. `never` turns it off.
  void set(Instant due);

 private:
  class Timer;

  std::shared_ptr<Timer> timer_;
};

}  // namespace foretick::server::transport

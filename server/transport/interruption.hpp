#pragma once

#include <atomic>
#include <chrono>

#include "service/status.hpp"

namespace foretick::server::transport {

using Clock = std::chrono::steady_clock;
using Instant = Clock::time_point;

inline constexpr Instant never = Instant::max();

/// Why a call should stop, for any number of threads. Its first reason stays.
class Interruption {
 public:
  explicit Interruption(Instant deadline) : deadline_(deadline) {}

  [[nodiscard]] Instant deadline() const { return deadline_; }

  /// `caller_is_gone` costs a system call, so only one thread asks it, and only now and then.
  template <class Probe>
  [[nodiscard]] Code check(const Probe& caller_is_gone) {
    const Instant now = Clock::now();
    if (now >= deadline_) {
      set(Code::deadline_exceeded);
    }

    Instant due = next_probe_;
    if (code_ == Code::ok && now >= due && next_probe_.compare_exchange_strong(due, never)) {
      if (caller_is_gone()) {
        note_gone();
      }
      next_probe_ = now + probe_interval;
    }
    return code_;
  }

  void note_gone() { set(Clock::now() >= deadline_ ? Code::deadline_exceeded : Code::canceled); }

 private:
  static constexpr std::chrono::milliseconds probe_interval{2};

  void set(Code code) {
    Code none = Code::ok;
    code_.compare_exchange_strong(none, code);
  }

  Instant deadline_;
  std::atomic<Instant> next_probe_{Clock::now() + probe_interval};
  std::atomic<Code> code_{Code::ok};
};

}  // namespace foretick::server::transport

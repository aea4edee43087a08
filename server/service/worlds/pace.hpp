#pragma once

#include <chrono>
#include <cstdint>

namespace foretick::server {

using Instant = std::chrono::steady_clock::time_point;

/// How far a tick ran over.
struct Overrun {
  bool late = false;          ///< It ended after the next was due.
  std::uint64_t dropped = 0;  ///< Ticks' worth of time that was given up.
};

/// When ticks are due. Each time is counted from the start, so rounding never adds up to a drift.
class Pace {
 public:
  /// A clock that is further behind gives the rest up.
  static constexpr std::chrono::milliseconds most_behind{100};

  Pace(int tick_rate, Instant start) : rate_(tick_rate), start_(start) {}

  [[nodiscard]] Instant due() const;

  /// Moves on from the tick that was due, which ended at `now`.
  Overrun finish(Instant now);

 private:
  std::int64_t rate_;
  Instant start_;
  std::int64_t next_ = 1;
};

}  // namespace foretick::server

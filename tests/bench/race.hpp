#pragma once

#include <functional>
#include <vector>

namespace foretick::bench {

struct Contender {
  std::function<void()> run;
  std::function<void()> prepare{};  ///< Called before each run, off the clock.
};

enum class Clock {
  thread,  ///< This thread's CPU time, which other programs disturb least.
  wall,
};

struct Schedule {
  int rounds = 1;
  int runs_per_turn = 1;  ///< Several in a row warm the caches, as they are in real use.
  Clock clock = Clock::thread;
};

[[nodiscard]] double mean(const std::vector<double>& values);
[[nodiscard]] double median(std::vector<double> values);

/// In milliseconds.
[[nodiscard]] double time_once(const std::function<void()>& run, Clock clock);

/// Lets the contenders take turns, so that all meet the same changes in the machine's speed.
/// Returns for each the median over its turns of the mean milliseconds of a run.
[[nodiscard]] std::vector<double> race(const std::vector<Contender>& contenders,
                                       const Schedule& schedule);

}  // namespace foretick::bench

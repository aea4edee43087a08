#pragma once

#include <chrono>
#include <cstdio>

#include "foretick/types.hpp"

namespace foretick::server {

/// Appears once a run has taken half a second, and is erased when it ends.
class ProgressBar {
 public:
  using Clock = std::chrono::steady_clock;

  /// Draws nothing if `terminal` is null.
  ProgressBar(Tick total, std::FILE* terminal, Clock::time_point start = Clock::now());
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// `done` is from 1 to the total.
  void show(Tick done, Clock::time_point now);

 private:
  Tick total_;
  std::FILE* terminal_;
  Clock::time_point start_;
  Clock::time_point next_drawing_;
  bool drawn_ = false;
};

}  // namespace foretick::server

#pragma once

#include <deque>
#include <mutex>

#include "world/history.hpp"

namespace foretick::detail {

/// The frames that a history has without any plan: those that it keeps, and after its last, those
/// that are recorded as they are first asked for. It is safe from many threads.
class BaseFuture {
 public:
  /// It records until its own frames hold `memory_budget` bytes, so with 0 it records none.
  BaseFuture(const History& history, std::size_t memory_budget);

  [[nodiscard]] const History& history() const { return history_; }

  /// No frame if the history leaves it out, or if it is past the budget or a step that fails.
  /// The reference stays valid.
  [[nodiscard]] const Frame& at(Tick tick);

 private:
  void record_next();

  const History& history_;

  std::mutex mutex_;
  std::deque<Frame> recorded_;
  std::size_t bytes_left_;
  Stepper stepper_;
};

}  // namespace foretick::detail

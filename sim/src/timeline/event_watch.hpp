#pragma once

#include "foretick/rollout.hpp"
#include "world/forecast.hpp"

namespace foretick::detail {

/// Finds the events that a rollout keeps, and those that end it. It is safe from many threads.
class EventWatch {
 public:
  explicit EventWatch(const Rollout& rollout);

  /// Appends those of the step that are to be kept. Returns whether one ends the rollout.
  [[nodiscard]] bool look(const StepView& step, std::vector<Event>& kept) const;

 private:
  const Rollout& rollout_;
  IndexMap named_;         // An entity of each pattern,
  bool names_all_ = true;  // unless some pattern names none.
};

}  // namespace foretick::detail

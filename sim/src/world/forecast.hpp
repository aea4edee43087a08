#pragma once

#include <optional>
#include <span>

#include "foretick/prediction.hpp"
#include "world/history.hpp"

namespace foretick::detail {

/// The part of one step that lies in a stretch of time.
struct StepView {
  [[nodiscard]] Track track(EntityId id) const { return after.track(id, before, rules); }

  /// What happens at the very start of a step belongs to that step.
  [[nodiscard]] bool holds(const Event& event) const {
    return (from == 0 || event.fraction > from) && event.fraction <= to;
  }

  [[nodiscard]] double milliseconds(double fraction) const {
    return rules.milliseconds({before.tick(), fraction});
  }

  const Frame& before;
  const Frame& after;
  const Rules& rules;
  double from = 0;  ///< Fractions of the tick.
  double to = 1;
};

/// Throws if one answer may not hold that many events.
void check_event_count(std::size_t count, const History& history);

/// Visits the steps between two times since tick 0, in order, for as long as `visit` returns true.
void for_each_step(FrameReader& frames, Ticks from, Ticks to,
                   FunctionRef<bool(const StepView&)> visit);

/// The prediction for `ids`, or for all entities if there are none. Runs in the history's arena.
[[nodiscard]] Forecast forecast(const History& history,
                                std::optional<std::span<const EntityId>> ids, Duration ahead,
                                Include include);

[[nodiscard]] Prediction forecast_one(const History& history, EntityId id, Duration ahead,
                                      Include include);

}  // namespace foretick::detail

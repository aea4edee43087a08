#pragma once

#include <set>

#include "world/forecast.hpp"
#include "world/instant.hpp"

namespace foretick::detail {

/// Builds a forecast from the steps between two times, in order.
class ForecastBuilder {
 public:
  /// For `ids`, or for all entities if there are none.
  ForecastBuilder(const History& history, std::optional<std::span<const EntityId>> ids,
                  Include include);

  void start(const Frame& frame, Ticks from);

  /// If not, the steps on the way would add nothing.
  [[nodiscard]] bool needs_steps() const;

  void take(const StepView& step);
  [[nodiscard]] Forecast finish(const Instant& instant);

 private:
  std::uint32_t follow(EntityId id);
  void follow_joints(const Frame& frame, const Frame& earlier);
  void add_event(const Event& event);
  void extend_paths(const StepView& step);

  const History& history_;
  bool follows_all_;
  Include include_;

  Forecast forecast_;
  IndexMap numbers_;
  std::vector<bool> seen_;
  std::set<JointId> joints_;
};

}  // namespace foretick::detail

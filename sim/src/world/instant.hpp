#pragma once

#include <optional>
#include <vector>

#include "state/joint_geometry.hpp"
#include "world/history.hpp"

namespace foretick::detail {

/// A joint at an instant, whose frames hold it.
struct PlacedJoint {
  JointView view;
  Stances stances;
};

/// The frames that one time is read from.
struct Instant {
  Instant(FrameReader& frames, Ticks when)
      : rules(frames.rules()),
        fraction(when.fraction),
        before(frames.at(when.whole)),
        after(fraction > 0 ? frames.at(when.whole + 1) : Frame()) {}

  /// The instant that is `share` of the way through the step from `start` to `end`, from 0 to 1.
  Instant(const Frame& start, const Frame& end, double share, const Rules& given)
      : rules(given),
        fraction(share < 1 ? share : 0),
        before(share < 1 ? start : end),
        after(fraction > 0 ? end : Frame()) {}

  /// Visits the entity if it exists, and returns whether it does.
  bool visit(EntityId id, FunctionRef<void(EntityView)> visitor) const;

  /// In id order.
  void for_each_entity(FunctionRef<void(EntityView)> visitor) const;

  [[nodiscard]] std::optional<EntityState> state_of(EntityId id) const;

  [[nodiscard]] std::optional<PlacedJoint> joint(JointId id) const;
  [[nodiscard]] std::optional<JointState> joint_state(JointId id) const;

  /// In id order.
  [[nodiscard]] std::vector<PlacedJoint> joints() const;
  [[nodiscard]] std::vector<JointId> joints_of(EntityId id) const;

  const Rules& rules;
  double fraction;
  Frame before;
  Frame after;  ///< No frame, at a whole tick.
};

}  // namespace foretick::detail

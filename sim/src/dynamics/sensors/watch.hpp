#pragma once

#include <span>
#include <vector>

#include "dynamics/bodies/bodies.hpp"

namespace foretick::detail {

/// One sensor part and one other entity, through a tick.
struct Watch {
  SensorOverlap overlap;
  const Profile& sensor;  ///< The part's stand-in.
  const Profile& target;  ///< With all of its parts.
  std::span<const Leg> owner_legs;
  std::span<const Leg> target_legs;
};

/// Appends the events with which the two come to overlap and part, in order. Returns whether they
/// overlap as the tick ends.
[[nodiscard]] bool follow(const Watch& watch, bool overlapped, const Rules& rules,
                          std::vector<Event>& events);

}  // namespace foretick::detail

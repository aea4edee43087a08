#pragma once

// Moves that take time, during which the obstacles move too.

#include "behavior/character/surroundings.hpp"

namespace foretick::detail::walking {

struct Motion {
  Vec2 velocity{};
  Vec2 acceleration{};
  double steering = 0;  ///< The part of the level velocity that gives way first to a wall.
};

/// Flies and slides until the time is `until`, or until it lands on what is returned.
[[nodiscard]] std::optional<Surface> fly(Surroundings& around, Place& place, Motion& motion,
                                         double until);

/// Goes with the ground, and gives way to what pushes, until the time is `until`. Returns the
/// velocity that a push leaves it with, if there was one.
std::optional<Vec2> ride(Surroundings& around, Place& place, const Surface& ground, double until);

}  // namespace foretick::detail::walking

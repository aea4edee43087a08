#pragma once

// Moves on foot. They take no time: obstacles stand as they do at the time of the place.

#include "behavior/character/surroundings.hpp"

namespace foretick::detail::walking {

/// What the character stands on, without moving it. `last` is what it stood on before, if anything.
[[nodiscard]] std::optional<Surface> footing_at(Surroundings& around, const Place& place,
                                                const Obstacle* last);

/// Lowers the character onto ground that is no more than `drop` below it, or that much below where
/// the slope found there would have led over a level `run`. If there is none, it stays put.
[[nodiscard]] std::optional<Surface> settle(Surroundings& around, Place& place,
                                            const Obstacle* last, double drop, double run);

struct Walk {
  std::optional<Surface> ground{};  ///< Empty if it walked off an edge.
  bool is_blocked = false;
};

/// Follows the ground for a level `distance`, up and down slopes and steps.
[[nodiscard]] Walk walk(Surroundings& around, Place& place, const Surface& ground, double distance);

}  // namespace foretick::detail::walking

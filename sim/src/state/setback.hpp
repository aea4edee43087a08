#pragma once

#include <span>
#include <vector>

#include "state/draft.hpp"

namespace foretick::detail {

/// Dynamic bodies held a character back.
struct Setback {
  EntityId character = 0;
  Vec2 lost{};                     ///< Of its velocity.
  std::vector<EntityId> jammed{};  ///< Those that it is to wade through.
};

/// Brings the gaits of those that outlived the tick into line with their velocities.
void take_setbacks(std::span<const Setback> setbacks, const Rules& rules, Draft& next);

}  // namespace foretick::detail

#pragma once

#include "behavior/character/walker.hpp"
#include "math/upright.hpp"

namespace foretick::detail::walking {

/// The gap that a character keeps from what it touches.
[[nodiscard]] double skin_of(double thickness, Vec2 position);

/// What stays the same about a character through a tick. In this namespace, every position is
/// measured from where the character began the tick.
struct Figure : Upright {
  explicit Figure(const Walker& walker);

  [[nodiscard]] bool is_walkable(Vec2 normal) const { return height_of(normal) >= least_upright; }

  /// How much a walkable surface rises for each unit along `side`.
  [[nodiscard]] double grade_of(Vec2 normal) const { return -level_of(normal) / height_of(normal); }

  const Geometry* geometry;
  Rotation rotation;
  Aabb bounds;
  Vec2 sole;  ///< Under the centroid, and as low as the lowest point.
  double thickness;
  double skin;
  double step_height;    ///< With room for the skin, so that a step of just that height is taken.
  double least_upright;  ///< The cosine of the steepest slope that it can stand on.
  double max_grade;      ///< The tangent of that slope.
};

/// The cosine of the slope beyond which a surface is a wall, whatever `max_slope` allows.
inline constexpr double wall_upright = 0.02;

}  // namespace foretick::detail::walking

#pragma once

#include <vector>

#include "foretick/world.hpp"

namespace foretick::server {

/// A joint at one time: a cord, and a mark at each of some points. The viewer's joint_figure.js
/// makes the same.
struct JointFigure {
  enum class Cord { solid, dashed, coiled };
  enum class Mark { dot, ring, square };

  std::vector<Vec2> points{};  ///< The cord runs through them, from `a` to `b`.
  Cord cord = Cord::solid;
  std::vector<Vec2> marked{};
  Mark mark = Mark::dot;
};

/// `world` holds the joint, and `state` may be from a moment before.
[[nodiscard]] JointFigure joint_figure_of(const World& world, const JointState& state);

}  // namespace foretick::server

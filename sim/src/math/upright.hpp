#pragma once

#include "math/vec.hpp"

namespace foretick::detail {

/// The directions that a character goes by.
struct Upright {
  explicit Upright(Vec2 gravity)
      : up(length(gravity) > 0 ? -gravity / length(gravity) : Vec2{0, 1}), side(perpendicular(up)) {
    side = side.x > 0 || (side.x == 0 && side.y > 0) ? side : -side;
  }

  [[nodiscard]] double height_of(Vec2 a) const { return dot(a, up); }
  [[nodiscard]] double level_of(Vec2 a) const { return dot(a, side); }

  Vec2 up;    ///< Against gravity, or +y if there is none.
  Vec2 side;  ///< The way that a positive walk goes.
};

}  // namespace foretick::detail

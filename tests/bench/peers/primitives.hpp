#pragma once

#include <variant>
#include <vector>

#include "foretick/shape.hpp"

namespace foretick::bench {

/// A piece of a chain.
struct Line {
  Vec2 a{};
  Vec2 b{};
};

struct Disc {
  Vec2 centre{};
  double radius = 0;
};

/// What every peer has, in the entity's frame. Polygons must be convex, and boxes are centred.
using Primitive = std::variant<Disc, Box, Capsule, Polygon, Line>;

/// Throws std::invalid_argument for a shape that the peers lack.
[[nodiscard]] std::vector<Primitive> primitives_of(const Shape& shape);

}  // namespace foretick::bench

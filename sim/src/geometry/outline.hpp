#pragma once

#include "foretick/shape.hpp"
#include "geometry/piece_tree.hpp"

namespace foretick::detail {

/// What copies of a geometry share, when a width and a height do not describe it.
struct Outline {
  Shape source{};
  PieceTree tree{};
};

}  // namespace foretick::detail

#pragma once

#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>

#include "geometry/geometry.hpp"
#include "geometry/piece_tree.hpp"

namespace foretick::detail {

/// What copies of a geometry share, when a width and a height do not describe it.
struct Outline {
  Outline(Shape shape, PieceTree pieces)
      : source(std::move(shape)),
        tree(std::move(pieces)),
        has_lines(std::ranges::any_of(tree.pieces(), is_line)) {}

  Shape source;
  PieceTree tree;
  bool has_lines;

  // Few shapes are ever tested against a chain, so this is made when first asked for.
  mutable std::once_flag seamless_made;
  mutable std::optional<Geometry> seamless;
};

}  // namespace foretick::detail

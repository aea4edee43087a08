#pragma once

#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>

#include "geometry/geometry.hpp"
#include "geometry/piece_tree.hpp"
#include "geometry/pixel_grid.hpp"

namespace foretick::detail {

/// What copies of a geometry share, when a width and a height do not describe it.
struct Outline {
  Outline(Shape shape, PieceTree pieces)
      : source(std::move(shape)),
        tree(std::move(pieces)),
        has_lines(std::ranges::any_of(tree.pieces(), is_line)) {}

  Outline(const Mask& mask, bool with_inner_edges)
      : source(mask), pixels(mask), covers_inner_edges(with_inner_edges) {}

  Shape source;
  PieceTree tree;  ///< A mask's is empty.
  bool has_lines = false;
  std::optional<PixelGrid> pixels;
  bool covers_inner_edges = false;

  // Few shapes are ever tested against a chain, so this is made when first asked for.
  mutable std::once_flag covered_made;
  mutable std::optional<Geometry> covered;
};

}  // namespace foretick::detail

#pragma once

// The convex pieces of a mask, read off its bits when they are asked for. A piece is a full square
// of the tree or, in a tile, a run of solid pixels together with the same run in the rows below.
// It is numbered for its first pixel, so neither the region searched nor a far carve renames it.

#include "geometry/pixel_grid.hpp"

namespace foretick::detail {

/// Visits, in rising order, the pieces that overlap `region`, with their boxes.
void for_each_pixel_piece(const PixelGrid& grid, const Region& region,
                          FunctionRef<void(std::uint32_t, const Aabb&)> visit);

/// The same for further pieces, with higher numbers, that cover the inner edges between those: each
/// pair of solid pixels that an inner edge parts. A line that lies on an inner edge has depth only
/// in these.
void for_each_pixel_cover(const PixelGrid& grid, const Region& region,
                          FunctionRef<void(std::uint32_t, const Aabb&)> visit);

/// The pixels of a piece of either kind.
[[nodiscard]] PixelBox pixels_of(const PixelTree& tree, std::uint32_t piece);

}  // namespace foretick::detail

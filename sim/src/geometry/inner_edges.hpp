#pragma once

#include <vector>

#include "geometry/piece_tree.hpp"

namespace foretick::detail {

/// A line has no depth in either of two pieces while it lies on the inner edge between them, or
/// passes through their joint. These further pieces cover such places: a kite inside the two solids
/// on each inner edge, and a bridge across the inside of each joint, a millionth of a line's length
/// from it. Each has the number of a piece that it covers.
[[nodiscard]] std::vector<Piece> inner_edge_covers(const PieceTree& tree);

}  // namespace foretick::detail

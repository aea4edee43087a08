#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/piece.hpp"
#include "geometry/region.hpp"
#include "math/function_ref.hpp"

namespace foretick::detail {

/// Pieces, and a binary tree of boxes over them. Each node covers a run of pieces and halves it,
/// so the tree needs no links, and a search meets pieces in rising order.
class PieceTree {
 public:
  PieceTree() = default;

  /// Reorders the pieces so that neighbours in space are neighbours in the list.
  explicit PieceTree(std::vector<Piece> pieces);

  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }

  /// Numbers each piece for its place in the list.
  void number_pieces();

  [[nodiscard]] Aabb bounds() const { return boxes_.empty() ? Aabb{} : boxes_.front(); }

  /// Visits the pieces whose boxes overlap `region`, with those boxes.
  void search(const Region& region, FunctionRef<void(std::uint32_t, const Aabb&)> visit) const;

 private:
  std::vector<Piece> pieces_;
  std::vector<Aabb> boxes_;  ///< Each node comes before its first half, and that before its second.
};

}  // namespace foretick::detail

#pragma once

// A body that slides on a floor of many pieces is sunk a little, or looks ahead, and so meets the
// side of the next piece. But a face or corner that is wholly behind the plane of another contact
// cannot really be reached. Its manifold is a *ghost*, and would only trip the body.

#include "dynamics/contacts/pair_block.hpp"

namespace foretick::detail {

/// Drops the ghosts among the manifolds of one pair.
void drop_inner_edges(const MovingBody& a, const MovingBody& b, std::vector<Manifold>& manifolds);

/// One of a body's contacts with its floors.
struct FloorContact {
  [[nodiscard]] SolverEntry& entry() const { return block->entries[floor.entry]; }
  [[nodiscard]] ContactPair& held() const { return block->held[floor.held]; }
  [[nodiscard]] bool is_withdrawn() const { return entry().contact == no_index; }
  [[nodiscard]] Contact& contact() const { return block->contacts[entry().contact]; }
  [[nodiscard]] Constraint& constraint() const { return block->constraints[entry().contact]; }
  [[nodiscard]] bool body_is_a() const { return entry().pair.a == floor.body; }
  [[nodiscard]] Body other() const { return body_is_a() ? entry().pair.b : entry().pair.a; }

  /// The unit normal from the floor toward the body.
  [[nodiscard]] Vec2 up() const { return (body_is_a() ? -1.0 : 1.0) * constraint().normal(); }

  /// The floor as the tick begins, on the body's side of any seam.
  [[nodiscard]] Placed placed_floor(const Bodies& bodies) const;

  [[nodiscard]] std::uint32_t floor_piece() const {
    return body_is_a() ? contact().piece_b : contact().piece_a;
  }

  FloorEntry floor;
  PairBlock* block = nullptr;
};

/// Withdraws from the solver the ghosts among one body's contacts with separate floors.
void withdraw_ghosts(const Bodies& bodies, std::span<const FloorContact> contacts);

/// Whether a body that was placed this deep in a piece may be nearer to a face inside the floor
/// than to one outside.
[[nodiscard]] inline bool is_buried(double overlap, double thickness) {
  return overlap > thickness / 2;
}

}  // namespace foretick::detail

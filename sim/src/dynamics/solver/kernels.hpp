#pragma once

// The solver's inner loops. They give the same bits at every vector width.

#include "dynamics/solver/batch.hpp"

namespace foretick::detail::solver {

enum class Pass {
  load,        ///< Fills the batches, and applies the impulses that their contacts start with.
  push,        ///< Solves the normals as springs, which push out of any depth.
  first_push,  ///< Also adds friction, of which a new contact has none to start from.
  relax,       ///< Updates separations, solves rigidly to take back the push, and adds friction.
  last_relax,  ///< Also leaves to the next tick the gaps that are still open.
  bounce,      ///< Adds restitution.
  store,       ///< Writes the results to the constraints.

  /// Has each point ask to open by what is left of its overlap, or else to close no more than its
  /// gap, from rest.
  begin_parting,
  part,  ///< Solves the normals rigidly, for that.
};

/// What the passes over one tier share.
struct PassInput {
  std::span<const ConstraintRef> contacts;
  const std::uint32_t* slots = nullptr;  ///< By body.
  float substeps = 0;
  float substep = 0;  ///< Its length in seconds.
  bool parts = false;

  // By slot.
  Twist* velocity = nullptr;
  const Twist* stride =
      nullptr;  ///< The velocity moved at in this substep. Only relaxing reads it.
};

/// Goes through `batches` in order. `seatings` has one element for each.
void solve_batches(Pass pass, std::span<Batch> batches, const Seating* seatings,
                   const PassInput& input);

}  // namespace foretick::detail::solver

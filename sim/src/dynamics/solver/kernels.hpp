#pragma once

// The solver's inner loops. They give the same bits at every vector width.

#include <span>

#include "dynamics/solver/batch.hpp"

namespace foretick::detail::solver {

enum class Pass {
  warm_start,  ///< Works out each row's mass, and applies the impulse it starts with.
  push,        ///< Solves the normals as springs, which push out of any depth.
  relax,       ///< Updates separations, solves rigidly to take back the push, and adds friction.
  part,        ///< Solves the normals rigidly, for a speed that closes each separation exactly.
};

/// Indexed by slot.
struct BodyTwists {
  Twist* velocity = nullptr;
  const Twist* stride = nullptr;  ///< The velocity moved at in this substep. Only `relax` reads it.
};

/// Goes through `batches` in order.
void solve_batches(Pass pass, std::span<Batch> batches, BodyTwists bodies);

}  // namespace foretick::detail::solver

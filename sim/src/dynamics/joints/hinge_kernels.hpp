#pragma once

// The inner loops for hinges in bulk. They give the same bits at every vector width. Their units
// are those of the contacts: see `constraint.hpp`.

#include "dynamics/solver/batch.hpp"

namespace foretick::detail::mechanics {

using Lanes = solver::PerLane<float>;

/// Hinges that share no movable body, one to a lane. Unused lanes are zero.
struct alignas(64) HingeBatch {
  struct End {
    solver::PerLane<std::uint32_t> slot;
    Lanes inverse_mass;  ///< As shares of the sum of the inverse masses.
    Lanes inverse_inertia;
    Lanes arm_x;
    Lanes arm_y;
    Lanes start_spin;

    /// The moment that the impulse has gained as the arm turned, and that is still to be applied.
    Lanes owed_moment;
  };

  End a;
  End b;
  Lanes start_velocity_x;  ///< Of `b`'s centre, against `a`'s.
  Lanes start_velocity_y;
  Lanes gap_x;
  Lanes gap_y;
  Lanes impulse_x;
  Lanes impulse_y;
  Lanes fastest_mending;
  Lanes total_impulse;

  // The rest is read only if these hinges resist turning.
  Lanes turning_mass;
  Lanes room_below;  ///< From the angle to each limit.
  Lanes room_above;
  Lanes limit_impulse;
  Lanes motor_speed;
  Lanes motor_strength;
  Lanes motor_impulse;
  Lanes total_moment;
};

enum class HingePass {
  warm_start,  ///< Applies the impulses that the hinges start with.
  push,        ///< Solves them as springs, which close their gaps.
  relax,       ///< Follows the bodies' strides, and solves rigidly.
};

struct HingePassInput {
  float substep = 0;

  // By slot.
  solver::Twist* velocity = nullptr;
  const solver::Twist* stride = nullptr;
};

void solve_hinges(HingePass pass, std::span<HingeBatch> batches, bool resist_turning,
                  const HingePassInput& input);

}  // namespace foretick::detail::mechanics

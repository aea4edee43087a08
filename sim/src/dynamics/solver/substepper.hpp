#pragma once

#include "dynamics/joints/joint_solver.hpp"
#include "dynamics/solver/schedule.hpp"
#include "dynamics/solver/shocks.hpp"

namespace foretick::detail::solver {

/// Carries groups through a tick in soft substeps. Each substep applies the forces and impulses of
/// the last, solves the contacts as springs, moves the bodies, and solves again rigidly, so that
/// pushing out of a contact leaves no speed behind.
class Substepper {
 public:
  /// Writes the impulses of the tier's contacts, and the motions of its bodies.
  void solve(const Problem& problem, const Tier& tier, const Shocks& shocks, Schedule& schedule,
             mechanics::JointSolver& joints);

 private:
  void load_bodies(const Problem& problem, const Tier& tier, const Shocks& shocks);
  void repeat_last_change(const Tier& tier);
  void move_bodies(const Tier& tier);
  void store_bodies(const Problem& problem, const Tier& tier) const;

  // Indexed by slot.
  Buffer<Twist> velocity_;
  Buffer<Twist> previous_;  ///< The velocity as this substep began.
  Buffer<Twist> stride_;    ///< The velocity that the body moved at in this substep.
  Buffer<Twist> travel_;    ///< The sum of the strides.
};

}  // namespace foretick::detail::solver

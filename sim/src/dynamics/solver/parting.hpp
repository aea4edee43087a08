#pragma once

#include <vector>

#include "dynamics/joints/joint_solver.hpp"
#include "dynamics/solver/schedule.hpp"

namespace foretick::detail::solver {

/// Moves bodies out of the overlaps that they were placed in, and leaves their velocities alone.
/// It solves the tick as one rigid, frictionless substep from rest, so the "velocities" that come
/// out are shifts.
class Parting {
 public:
  /// Adds to the motions of the tier's bodies. Its substeps must be the last that `schedule` ran.
  void solve(const Problem& problem, const Tier& tier, const Groups& groups, Schedule& schedule,
             mechanics::JointSolver& joints);

 private:
  void limit_speed(const Problem& problem, const Tier& tier, const Groups& groups,
                   const Schedule& schedule);

  Buffer<Twist> shifts_;        ///< Indexed by slot, and divided by the length of a substep.
  std::vector<double> shares_;  ///< How much of its shifts each group may take.
};

}  // namespace foretick::detail::solver

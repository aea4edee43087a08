#pragma once

#include <vector>

#include "dynamics/solver/groups.hpp"
#include "dynamics/solver/schedule.hpp"

namespace foretick::detail::solver {

/// Moves bodies out of the overlaps that they were placed in, and leaves their velocities alone.
/// It solves the tick as one rigid, frictionless substep from rest, so the "velocities" that come
/// out are shifts.
class Parting {
 public:
  /// Adds to the motions of the overlapping groups, whose substeps must be done.
  void solve(const Problem& problem, Groups& groups, Schedule& schedule);

 private:
  void limit_speed(const Problem& problem, Groups& groups, const Schedule& schedule);

  Buffer<Twist> shifts_;        ///< Indexed by slot.
  std::vector<double> shares_;  ///< How much of its shifts a group may take, by its leader.
};

}  // namespace foretick::detail::solver

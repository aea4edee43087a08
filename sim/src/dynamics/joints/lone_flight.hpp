#pragma once

#include "dynamics/joints/mechanism.hpp"

namespace foretick::detail::mechanics {

/// For plain hinges that are not driven, and bodies that touch and hang on nothing. If those all
/// move alike and do not turn, the hinges carry nothing: then writes the motions and stresses, and
/// returns true.
[[nodiscard]] bool fall_as_one(const solver::Problem& problem, solver::IndexList bodies,
                               std::span<SolverJoint* const> hinges);

/// Takes a mechanism that touches nothing through a tick, in as many substeps as it needs. An
/// instance only keeps memory for reuse.
class LoneFlight {
 public:
  /// Writes the motions of the mechanism's bodies, and the stresses of its joints.
  void fly(Mechanism& mechanism, const solver::Problem& problem);

 private:
  std::vector<Triple> travels_;  // By link.
};

}  // namespace foretick::detail::mechanics

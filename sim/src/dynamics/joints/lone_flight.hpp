#pragma once

#include "dynamics/joints/mechanism.hpp"

namespace foretick::detail::mechanics {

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

#pragma once

// A drive's force is bounded in size, whatever its direction, and no row can say that. So its two
// rows are turned to lie along the force and across it. The first then takes the bound, and while
// it is at that bound the second yields in proportion, as the tangent to a circle does.

#include "dynamics/joints/linkage.hpp"

namespace foretick::detail::mechanics {

[[nodiscard]] inline bool is_pushing_drive(const JointDefinition& joint) {
  return joint.type == JointType::drive && joint.max_force > 0;
}

/// Turns the rows so that the first lies along the world's x.
void square_drive(Linkage& linkage, Coupling& coupling);

/// Once its rows have been aimed.
void soften_drive(Linkage& linkage, const Coupling& coupling);

/// Once they have been solved. Returns whether they must be solved again.
[[nodiscard]] bool steer_drive(Linkage& linkage, Coupling& coupling);

}  // namespace foretick::detail::mechanics

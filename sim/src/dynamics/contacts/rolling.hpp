#pragma once

#include "dynamics/bodies/pairing.hpp"
#include "dynamics/solver/contact_solver.hpp"
#include "narrowphase/manifold.hpp"

namespace foretick::detail {

/// Moves a single contact point on a curved outline to where rolling will have taken it by the end
/// of the tick. The solver keeps a point still for a whole tick; left where the tick began, it lags
/// behind a rocking egg and feeds the rocking.
void lead_rolling_point(const MovingBody& a, const MovingBody& b, const Manifold& manifold,
                        double dt, SolverContact& contact);

}  // namespace foretick::detail

#pragma once

#include "dynamics/contacts/pair_frame.hpp"

namespace foretick::detail {

/// Whether a point of contact may move against the body's centre of mass as it rolls.
[[nodiscard]] inline bool has_rolling_curve(const MovingBody& body) {
  const Measures& measures = body.profile->measures();
  return measures.is_curved && !measures.is_disc && is_pushable(body) && body.leg.segment.spin != 0;
}

/// What to add to the levers of a single contact point, to put it where rolling will have taken it
/// by the end of the tick. The solver keeps a point still for a whole tick; left where the tick
/// began, it lags behind a rocking egg and feeds the rocking.
[[nodiscard]] double rolling_lead(const PairFrame& frame, const Manifold& manifold, double dt);

}  // namespace foretick::detail

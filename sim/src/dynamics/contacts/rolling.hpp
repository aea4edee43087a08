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

/// The arm of the moment that slows the smaller round body of a constraint as friction of
/// `resistance` would if it slid. It is 0 if neither can roll.
[[nodiscard]] double rolling_arm(const MovingBody& a, const MovingBody& b,
                                 const Constraint& constraint, double resistance);

/// Whether a manifold is that of a disc with a sharp corner of something that stands still.
[[nodiscard]] inline bool is_disc_at_corner(const MovingBody& a, const MovingBody& b,
                                            const Manifold& manifold) {
  const auto passes = [](const MovingBody& disc, const MovingBody& other) {
    return other.profile->motion == Motion::fixed && disc.profile->measures().is_disc &&
           !other.profile->measures().is_curved;
  };
  return !manifold.is_on_face && (passes(a, b) || passes(b, a));
}

/// How much further than its gap such a disc may go along the normal in `duration`, since that
/// turns as it passes. Without this, each step of a pixel slope would kick a disc that skims it.
[[nodiscard]] double leeway_at_corner(const PairFrame& frame, const Manifold& manifold,
                                      double duration);

}  // namespace foretick::detail

#pragma once

// Every length that the engine treats as small. They all come from the shapes and from gravity,
// so a scene in pixels behaves as the same scene in metres.

#include <algorithm>
#include <cmath>

#include "state/rules.hpp"

namespace foretick::detail {

/// The most that rounding may move the outline of a shape at `position`.
inline double rounding_error(const Measures& measures, Vec2 position) {
  return 2e-15 * (std::abs(position.x) + std::abs(position.y) + measures.reach);
}

/// The depth below which shapes merely touch.
inline double touch_tolerance(double thickness, double rounding) {
  return 1e-9 * thickness + rounding;
}

/// Impacts leave a pair a tolerance or two deep. Within this many, it is not overlapping.
inline constexpr double tolerances_of_touching = 16;

/// What to grow a body's bounds by, so that they meet those of all that it may be found to touch.
inline double bounds_slack(const Measures& measures, Vec2 position) {
  return tolerances_of_touching *
         touch_tolerance(measures.thickness, rounding_error(measures, position));
}

/// How far a resting body looks for its next contacts, and must move off to end one.
inline double contact_margin(const Profile& profile, const Rules& rules) {
  const double thickness = profile.measures().thickness;
  const double fall =
      std::abs(profile.gravity_scale) * rules.gravity_strength * rules.dt * rules.dt;
  return std::clamp(2 * fall, 0.04 * thickness, 0.5 * thickness);
}

/// How far a resting body may brush into what it slides past without being caught by it.
inline double least_skin(const Measures& measures) { return 0.002 * measures.thickness; }

/// How much further a resting pair that is `depth` deep may sink before that counts as an impact.
/// The steps shrink, so that however many follow, the pair stays far from passing through.
inline double sinking_allowance(double thickness, double depth) {
  const double deepest = 0.4 * thickness;
  return std::max((deepest - depth) / 4, deepest / 128);
}

}  // namespace foretick::detail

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

/// The furthest that a body without restitution looks for neighbours that fly along with it.
inline double widest_flock_margin(const Profile& profile) {
  const bool is_inelastic = profile.motion == Motion::dynamic && profile.restitution == 0;
  return is_inelastic ? 0.1 * profile.measures().thickness : 0;
}

/// How far it looks when it covers `travel` in a tick. If the head of such a flock is stopped, the
/// rest arrive within the tick, and the solver must already know of them.
inline double flock_margin(const Profile& profile, double travel) {
  return std::min(widest_flock_margin(profile), travel / 4);
}

/// How far a resting body may brush into what it slides past without being caught by it.
inline double least_skin(const Measures& measures) { return 0.002 * measures.thickness; }

/// The skin of a body that has `sunk` into its floor. A thin wall is never much more than half a
/// thickness deep in a body, so a skin near that would let the body through.
inline double skin_of_sunk(const Measures& measures, double sunk) {
  return least_skin(measures) + std::min(2 * sunk, 0.2 * measures.thickness);
}

/// How much further a resting pair that is `depth` deep may sink before that counts as an impact.
/// The steps shrink to nothing, so that however many follow, the pair stays short of the half
/// thickness at which it could pass through. One that is deeper than that was placed there.
inline double sinking_allowance(double thickness, double depth) {
  const double last_steps = depth > thickness / 2 ? thickness : (0.46 * thickness - depth) / 8;
  return std::max((0.4 * thickness - depth) / 4, std::clamp(last_steps, 0.0, thickness / 320));
}

}  // namespace foretick::detail

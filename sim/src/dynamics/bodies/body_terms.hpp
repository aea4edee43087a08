#pragma once

#include "dynamics/bodies/leg.hpp"

namespace foretick::detail {

/// What pulls on a body, even while its support cancels that.
inline Vec2 pull_on(const Leg& leg, const Profile& profile, const Rules& rules) {
  const Vec2 acceleration = leg.segment.acceleration;
  const bool is_held = leg.skin > 0 && acceleration == Vec2{};
  return is_held ? profile.gravity_scale * rules.settings.gravity : acceleration;
}

/// Whether contacts can stop it. A thin wall should not shrink the tolerances of the crate that
/// leans on it.
inline bool can_be_stopped(const Profile& profile) {
  return profile.motion == Motion::dynamic || profile.motion == Motion::character;
}

/// One body's share in the `PairTerms` of all its pairs, as it is launched.
struct BodyTerms {
  BodyTerms() = default;

  BodyTerms(const Leg& leg, const Profile& profile, const Rules& rules)
      : thickness(can_be_stopped(profile) ? profile.measures().thickness : infinity),
        contact_margin(can_be_stopped(profile) ? detail::contact_margin(profile, rules) : infinity),
        flock_margin(detail::flock_margin(leg, profile, rules)),
        settling(2 * rules.dt * length(pull_on(leg, profile, rules))) {}

  double thickness = 0;
  double contact_margin = 0;
  double flock_margin = 0;
  double settling = 0;
};

}  // namespace foretick::detail

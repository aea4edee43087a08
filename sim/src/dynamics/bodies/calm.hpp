#pragma once

#include "dynamics/bodies/leg.hpp"

namespace foretick::detail {

/// Half a second.
inline std::uint32_t calm_ticks_to_sleep(const Rules& rules) {
  return static_cast<std::uint32_t>(std::max(2, rules.settings.tick_rate / 2));
}

/// The fastest that an entity may move and still count as at rest.
inline double calm_speed(const Profile& profile, bool resting, const Rules& rules) {
  if (profile.motion != Motion::dynamic) {
    return 0;
  }
  const double thickness = profile.measures().thickness;
  const double gravity = std::abs(profile.gravity_scale) * rules.gravity_strength;
  if (gravity > 0 && resting) {
    // Under what one tick of falling adds, so that nothing unsupported stays calm.
    return std::min(0.1 * thickness, 0.5 * gravity * rules.dt);
  }
  if (gravity > 0) {
    return 0;
  }
  // Only damping stops it, and sleep may take no more than the last thickness of its way.
  return thickness * std::clamp(profile.linear_damping, resting ? 1e-6 : 0, 0.1);
}

/// The same for one that is on `leg`. What only joints hold may creep a long way, on a damper or
/// toward the turn of a swing, and so must be slower.
inline double calm_speed(const Profile& profile, const Kinetics& now, const Leg& leg,
                         const Rules& rules) {
  constexpr double share_if_hanging = 1.0 / 16;
  const double speed = calm_speed(profile, now.resting || leg.is_jointed, rules);
  return leg.is_jointed && now.company == Company::none ? share_if_hanging * speed : speed;
}

/// What an entity becomes by the end of the tick, if `leg` is its last.
inline Kinetics kinetics_after(const Kinetics& before, const Profile& profile, const Leg& leg,
                               const Rules& rules) {
  const Measures& measures = profile.measures();
  Kinetics after = kinetics_on(leg, measures, rules.dt);

  const double limit = calm_speed(profile, before, leg, rules);
  const auto is_slow = [&](Vec2 velocity, double spin) {
    return length_squared(velocity) <= limit * limit && std::abs(spin) * measures.reach <= limit;
  };
  // A ball that has just begun to roll down a gentle slope is slow, but not for long.
  const auto is_gathering_speed = [&] {
    return length(after.velocity) - length(before.velocity) > 0.2 * limit * rules.dt &&
           length(after.velocity) > limit / 8;
  };
  // Being moved out of an overlap gives no velocity, so look at the way covered too.
  if (is_slow(after.velocity, after.spin) && rules.settings.sleep && !is_gathering_speed() &&
      is_slow((after.position - before.position) / rules.dt,
              (after.angle - before.angle) / rules.dt)) {
    after.calm_ticks = std::min(before.calm_ticks + 1, calm_ticks_to_sleep(rules));
  }
  return after;
}

inline bool is_sleepy(const Profile& profile, std::uint32_t calm_ticks, const Rules& rules) {
  return profile.motion == Motion::fixed || calm_ticks >= calm_ticks_to_sleep(rules);
}

}  // namespace foretick::detail

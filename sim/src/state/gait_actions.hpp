#pragma once

// What commands do to a character's gait.

#include <algorithm>

#include "state/logic_state.hpp"
#include "state/rules.hpp"

namespace foretick::detail {

[[nodiscard]] inline Vec2 gravity_on(const Profile& profile, const Rules& rules) {
  return profile.gravity_scale * rules.settings.gravity;
}

/// As much of `speed` as `whole` can account for.
[[nodiscard]] inline double part_of(double speed, double whole) {
  return std::clamp(speed, std::min(whole, 0.0), std::max(whole, 0.0));
}

// Each changes a character's gait and its velocity, or returns false and changes neither.

[[nodiscard]] bool knock_back(Gait& gait, Vec2& velocity, Vec2 blow, Vec2 gravity);
[[nodiscard]] bool cut_jump(Gait& gait, Vec2& velocity, double speed, Vec2 gravity);

/// Takes a character off its feet, as its velocity is changed from `before` to `after`. As much of
/// the new level speed as its walk accounts for is that walk. On the ground, the rest is a skid.
void throw_gait(Gait& gait, Vec2 before, Vec2 after, Vec2 gravity);

}  // namespace foretick::detail

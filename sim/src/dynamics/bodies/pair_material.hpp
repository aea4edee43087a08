#pragma once

// What the materials of two bodies come to where they touch.

#include "dynamics/bodies/bodies.hpp"

namespace foretick::detail {

/// A wall has no material, and takes that of what meets it.
inline Material mixed(const Material& a, const Material& b, bool b_is_wall) {
  return {std::max(a.restitution, b.restitution),
          b_is_wall || a.friction == b.friction ? a.friction : std::sqrt(a.friction * b.friction),
          std::max(a.rolling_resistance, b.rolling_resistance), a.surface_speed + b.surface_speed};
}

/// Whether a body's own material holds all over it, whatever it meets.
inline bool has_one_material(const Profile& profile, const Rules& rules) {
  return !profile.filter.parts && rules.layer_pairs.empty();
}

// The next three, for bodies of which that is not true.
[[nodiscard]] Material material_of_parts(const MovingBody& a, std::uint32_t piece_a,
                                         const MovingBody& b, std::uint32_t piece_b,
                                         const Rules& rules);
[[nodiscard]] double restitution_of_parts(const Profile& a, const Profile& b, const Rules& rules);
[[nodiscard]] double most_restitution_of_parts(const Profile& profile, const Rules& rules);

/// Where two pieces touch. Its surface speed is that of `b` against `a`, along the tangent.
[[gnu::always_inline]] inline Material material_between(const MovingBody& a, std::uint32_t piece_a,
                                                        const MovingBody& b, std::uint32_t piece_b,
                                                        const Rules& rules) {
  if (!has_one_material(*a.profile, rules) || !has_one_material(*b.profile, rules)) [[unlikely]] {
    return material_of_parts(a, piece_a, b, piece_b, rules);
  }

  const auto own = [](const Profile& profile) {
    return Material{profile.restitution, profile.friction, profile.rolling_resistance,
                    profile.surface_speed};
  };
  return mixed(own(*a.profile), own(*b.profile), is_wall(b.id));
}

/// The greatest of any of their pieces. It decides how the pair is played.
inline double restitution_of(const MovingBody& a, const MovingBody& b, const Rules& rules) {
  if (!has_one_material(*a.profile, rules) || !has_one_material(*b.profile, rules)) [[unlikely]] {
    return restitution_of_parts(*a.profile, *b.profile, rules);
  }
  return std::max(a.profile->restitution, b.profile->restitution);
}

/// No pair's restitution is above this for both of its bodies.
inline double most_restitution(const Profile& profile, const Rules& rules) {
  return has_one_material(profile, rules) ? profile.restitution
                                          : most_restitution_of_parts(profile, rules);
}

}  // namespace foretick::detail

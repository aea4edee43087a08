#pragma once

#include <vector>

#include "foretick/settings.hpp"
#include "foretick/time.hpp"
#include "math/torus.hpp"
#include "state/layer_pairs.hpp"
#include "state/profile.hpp"
#include "state/ranges.hpp"

namespace foretick::detail {

/// One side of bounds that bounce. Contacts name it by an id above all entities'.
struct Wall {
  EntityId id = 0;
  Vec2 position{};  ///< A point on it.
  Vec2 inward{};
  Profile profile;
};

inline bool reaches(const Aabb& box, const Wall& wall) {
  const double nearest = std::min(dot(wall.inward, box.min), dot(wall.inward, box.max));
  return nearest <= dot(wall.inward, wall.position);
}

constexpr bool is_wall(EntityId id) { return id >= id_limit; }

/// A world's settings, checked, with what follows from them.
struct Rules {
  /// Throws Error{invalid_argument} for a bad value.
  Rules(const Settings& given, BehaviorRegistry registry);

  /// Throws Error{invalid_argument} if the entity, or any that it spawns, names a behaviour that is
  /// not registered, or has a shape that would wrap onto itself many times over.
  void check_fits(const Profile& profile) const;

  [[nodiscard]] double milliseconds(Ticks time) const {
    return (static_cast<double>(time.whole) + time.fraction) * 1000 / settings.tick_rate;
  }

  Settings settings;
  BehaviorRegistry behaviors;
  double dt = 0;
  double gravity_strength = 0;
  Vec2 up{};  ///< A unit against gravity, or zero.
  Torus torus;
  std::vector<Wall> walls;
  Aabb domain;    ///< An entity whose centre leaves this wraps, or is destroyed.
  Aabb interior;  ///< An entity that stays strictly inside this meets no edge of any kind.
  LayerPairs layer_pairs;
  std::uint64_t digest = 0;
};

}  // namespace foretick::detail

#pragma once

// The actions that change what an entity is, or that act on the whole world.

#include "foretick/command.hpp"
#include "workloads/random_parts.hpp"

namespace foretick::workloads {

inline SetProperties random_properties(RandomParts& draw, EntityId id) {
  const auto maybe = [&](auto value, double share = 0.15) {
    return draw.chance(share) ? std::optional(value) : std::nullopt;
  };
  const double unit = draw.unit();
  constexpr std::array motions{Motion::dynamic, Motion::dynamic, Motion::kinematic, Motion::fixed,
                               Motion::character};
  return {.id = id,
          .motion = maybe(motions[draw.below(motions.size())], 0.6),
          .gravity_scale = maybe(draw.uniform(-1, 2)),
          .linear_damping = maybe(draw.uniform(0, 3)),
          .angular_damping = maybe(draw.uniform(0, 3)),
          .fixed_rotation = maybe(draw.chance(0.5)),
          .sensor = maybe(draw.chance(0.5), 0.3),
          .one_way = maybe(draw.direction(), 0.1),
          .on_hit = maybe(draw.chance(0.5) ? draw.hit_rule() : OnHit()),
          .lifetime_ms = maybe(draw.uniform(0, 900), 0.1),
          .impact_threshold = maybe(draw.length(0, 3) * unit * unit),
          .character = maybe(draw.character(0, {}).character),
          .user_data = maybe(std::uint64_t{draw.below(draw.count())}),
          .no_one_way = draw.chance(0.2),
          .no_lifetime = draw.chance(0.2),
          .no_impact_threshold = draw.chance(0.2)};
}

inline Blast random_blast(RandomParts& draw, Vec2 center) {
  const double unit = draw.unit();
  return {center, draw.length(0, draw.chance(0.9) ? 3 : 30), draw.length(-1, 4) * unit * unit,
          draw.uniform(0, 1), draw.some_layers()};
}

/// Often the one that a world starts with, so that a timeline's frames come to agree again.
inline SetGravity random_gravity(RandomParts& draw) {
  if (draw.chance(0.3)) {
    return {draw.vector(12)};
  }
  return {{0, draw.chance(0.7) ? -10 * draw.unit() : 0}};
}

}  // namespace foretick::workloads

#pragma once

#include "foretick/world.hpp"
#include "geometry/random_masks.hpp"

namespace foretick {

inline constexpr EntityId ground_id = 1;
inline constexpr double gravity = 900;

/// A world in pixels, with +y down, and a static mask whose first corner is at the origin.
inline World world_on(const TextRows& rows, double friction = 0.6) {
  World world({.gravity = {0, gravity}});
  world.spawn(
      {.id = ground_id, .shape = mask_of(rows), .motion = Motion::fixed, .friction = friction});
  return world;
}

/// Flat at y = 40. Its underside is ragged, so it has seams at many depths.
inline TextRows flat_floor() {
  return drawn(1000, 60, [](int x, int y) { return y >= 40 && y < 44 + x % 7 + x % 11; });
}

inline void run(World& world, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    world.step();
  }
}

}  // namespace foretick

#pragma once

// A level floor in metres, with +y up, for the tests of what characters do to each other and to
// loose bodies.

#include "behavior/props.hpp"

namespace foretick::workloads::playground {

inline constexpr double gravity = 10;
inline constexpr EntityId floor_id = 100;

/// The floor's top is at 0.
inline World with(const std::vector<EntitySpec>& entities, double floor_friction = 0.6) {
  World world({.gravity = {0, -gravity}});
  for (const EntitySpec& entity : entities) {
    world.spawn(entity);
  }
  world.spawn({.id = floor_id,
               .shape = Box{200, 1},
               .position = {0, -0.5},
               .motion = Motion::fixed,
               .friction = floor_friction});
  return world;
}

/// It is 0.8 wide and 1.8 tall, and `feet` is the middle of its sole.
inline EntitySpec person(Vec2 feet, const Character& character = {}) {
  return {.shape = Box{0.8, 1.8},
          .position = {feet.x, feet.y + 0.9},
          .motion = Motion::character,
          .character = character};
}

/// A square metre on the floor.
inline EntitySpec crate(double x, double mass) {
  return {.shape = Box{1, 1}, .position = {x, 0.5}, .mass = mass};
}

/// Its left face is at `x`.
inline EntitySpec wall(double x) {
  return {.shape = Box{1, 10}, .position = {x + 0.5, 5}, .motion = Motion::fixed};
}

}  // namespace foretick::workloads::playground

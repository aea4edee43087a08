// A pool table, in metres. All its rules are in the world, so a rollout knows them.

#pragma once

#include <foretick/foretick.hpp>

#include <numbers>

namespace pool {

using namespace foretick;

inline constexpr EntityId cue_ball = 16;  ///< The other balls are 1 to 15.

inline constexpr Vec2 half_table{1.27, 0.635};
inline constexpr double ball_radius = 0.0286;

inline void add_ball(World& table, EntityId id, Vec2 position) {
  table.spawn({.id = id,
               .name = id == cue_ball ? "cue ball" : "ball",
               .shape = Circle{ball_radius},
               .position = position,
               .mass = 0.17,
               .linear_damping = 0.8,
               .angular_damping = 2,
               .restitution = 0.95,
               .friction = 0.05,
               .layer = "ball",
               .on_hit = {.destroy = true, .layers = {{"pocket"}}}});
}

inline void add_balls(World& table) {
  constexpr double pitch = 2.01 * ball_radius;
  EntityId id = 1;
  for (int row = 0; row < 5; ++row) {
    for (int place = 0; place <= row; ++place) {
      const Vec2 offset{row * std::numbers::sqrt3 / 2, place - row / 2.0};
      add_ball(table, id++, Vec2{half_table.x / 2, 0} + pitch * offset);
    }
  }
  add_ball(table, cue_ball, {-half_table.x / 2, 0});
}

/// A ball drops as it touches a pocket, and no gap between cushions leads anywhere else.
inline void add_rim(World& table) {
  constexpr double gap = 0.08;  // From the middle of a pocket to the end of a cushion.
  constexpr double depth = 0.05;
  const auto add_cushion = [&](Vec2 position, const Box& box) {
    table.spawn({.shape = box, .position = position, .motion = Motion::fixed, .layer = "cushion"});
  };

  const auto [x, y] = half_table;
  for (const double side : {-1.0, 1.0}) {
    add_cushion({side * (x + depth / 2), 0}, {depth, 2 * (y - gap)});
    add_cushion({-x / 2, side * (y + depth / 2)}, {x - 2 * gap, depth});
    add_cushion({x / 2, side * (y + depth / 2)}, {x - 2 * gap, depth});

    for (const Vec2 pocket : {Vec2{-x - 0.02, y + 0.02}, {0, y + 0.07}, {x + 0.02, y + 0.02}}) {
      table.spawn({.shape = Circle{0.07},
                   .position = {pocket.x, side * pocket.y},
                   .motion = Motion::fixed,
                   .sensor = true,
                   .layer = "pocket"});
    }
  }
}

inline World racked_table() {
  World table({.layer_pairs = {{"ball", "cushion", 0.75, 0.2}}});
  add_balls(table);
  add_rim(table);
  return table;
}

}  // namespace pool

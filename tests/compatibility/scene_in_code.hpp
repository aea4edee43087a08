#pragma once

// What scene.json describes, said through the API.

#include <foretick/world.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace foretick::test {

using Layers = std::vector<std::string>;

inline constexpr Settings stored_settings{.tick_rate = 50,
                                          .gravity = {0, -10},
                                          .seed = 7,
                                          .bounds = Bounds{{-100, -100}, {100, 100}, Edge::destroy},
                                          .sleep = true};

inline EntitySpec spark(Vec2 position = {}) {
  return {.shape = Circle{0.1},
          .position = position,
          .layer = "sparks",
          .group = 2,
          .lifetime_ms = 400};
}

inline std::vector<EntitySpec> known_entities() {
  std::vector<EntitySpec> entities{
      {.id = 1,
       .name = "floor é",
       .user_data = UINT64_MAX,
       .shape = Box{.width = 20, .height = 2},
       .position = {.x = -50, .y = -1},
       .motion = Motion::fixed},
      {.id = 2, .shape = Box{1, 1}, .position = {-58, 0.5}, .motion = Motion::dynamic},
      {.id = 3, .shape = Circle{.radius = 0.5}, .position = {-80, 90}, .velocity = {3, 0}},
      {.id = 4,
       .shape = Circle{0.5},
       .position = {-50, 20},
       .velocity = {1, 0},
       .gravity_scale = 0,
       .restitution = 1},
      {.id = 5, .shape = Circle{0.5}, .position = {-46.75, 20}, .gravity_scale = 0},
      {.id = 6,
       .shape = Circle{0.5},
       .position = {-55, 0.501},
       .motion = Motion::character,
       .character = {.max_slope = 0.7, .step_height = 0.25, .walk = 1}}};
  for (EntitySpec& entity : entities) {
    entity.layer = "known";
    entity.collides_with = Layers{"known"};
  }
  return entities;
}

inline std::vector<EntitySpec> bowl_entities() {
  const Bitmap bitmap = Bitmap::from_text({"######", "######", "##..##"});
  return {{.id = 10,
           .shape = Chain{.points = {{-9, 9}, {-6, 1}, {0, 0}, {6, 1}, {9, 9}}},
           .motion = Motion::fixed},
          {.id = 11,
           .shape = Mask{.bitmap = bitmap, .pixel_size = 0.5, .origin = Vec2{3, 0}},
           .position = {-3, 1},
           .motion = Motion::fixed},
          {.id = 12,
           .shape = Box{3, 0.25},
           .position = {3, 4},
           .motion = Motion::kinematic,
           .behaviors = {FollowWaypoints{.points = {{4, 5}, {3, 4}}, .speed = 1, .loop = true}},
           .one_way = Vec2{0, 1}},
          {.id = 13,
           .shape = Capsule{.a = {0, -0.25}, .b = {0, 0.25}, .radius = 0.25},
           .position = {3, 5},
           .motion = Motion::character},
          {.id = 14,
           .shape = Radial{.width = 1, .height = 2},
           .position = {-3, 6},
           .mass = 3,
           .linear_damping = 0.25,
           .angular_damping = 0.5,
           .restitution = 0.5},
          {.id = 15,
           .shape = Ellipse{.width = 2, .height = 1},
           .position = {-5, 9},
           .angle = 0.5,
           .angular_velocity = -2,
           .density = 2,
           .friction = 0.3},
          {.id = 16,
           .shape = Polygon{.points = {{0, 0}, {2, 0}, {2, 1}, {1, 0.5}, {0, 1}}},
           .position = {-1, 3},
           .fixed_rotation = true},
          {.id = 17,
           .shape = Compound{.parts = {{.shape = Circle{0.4}, .position = {0.75, 0}},
                                       {.shape = Box{1.5, 0.25}, .angle = 0.25}}},
           .position = {0, 7},
           .behaviors = {Custom{.name = "tally", .state = {1, 0.5}}},
           .inputs = {{"step", 2}}}};
}

inline std::vector<EntitySpec> game_entities() {
  const Emit spiral{.shot = spark(),
                    .pattern = Pattern::spiral,
                    .count = 3,
                    .speed = 20,
                    .interval_ms = 200,
                    .angle = 0.25,
                    .turn = 0.5};
  const Emit aimed{.shot = spark(),
                   .pattern = Pattern::aimed,
                   .count = 2,
                   .speed = 60,
                   .arc = 0.125,
                   .target = {.id = 15}};
  return {
      {.id = 18,
       .shape = Circle{0.5},
       .position = {0, 10},
       .motion = Motion::kinematic,
       .sensor = true,
       .group = 2,
       .behaviors = {Wander{.speed = 1, .turn_rate = 5}, spiral, aimed}},
      {.id = 19,
       .shape = Circle{0.25},
       .position = {6, 9},
       .gravity_scale = 0,
       .on_hit = {.layers = Layers{"default"}, .respawn = Area{.min = {-4, 8}, .max = {4, 9}}},
       .behaviors = {Seek{.target = {.id = 14}, .speed = 8, .turn_rate = 6}}},
      {.id = 20,
       .shape = Circle{0.25},
       .position = {2, 9},
       .motion = Motion::kinematic,
       .collidable = false,
       .behaviors = {Flee{.target = {.layer = "sparks", .range = 4}, .speed = 2, .turn_rate = 3},
                     Accelerate{.acceleration = 1, .turn_rate = 0.5, .max_speed = 3}}},
      {.id = 21,
       .shape = Circle{0.25},
       .position = {5, 30},
       .on_hit = {.destroy = true, .spawn = spark()}}};
}

/// In id order.
inline std::vector<EntitySpec> stored_entities() {
  std::vector<EntitySpec> entities = known_entities();
  for (const auto& more : {bowl_entities(), game_entities()}) {
    entities.insert(entities.end(), more.begin(), more.end());
  }
  return entities;
}

/// In order of tick. Only the first has acted by the tick of the snapshots.
inline std::vector<Command> stored_commands() {
  std::vector<Command> commands;
  const auto at = [&](Tick tick, const Action& action) {
    commands.push_back(
        {.tick = tick, .source = 1, .sequence = commands.size() + 1, .action = action});
  };
  at(10, Carve{.id = 11, .center = {-3, 2}, .radius = 0.75});
  at(110, Fill{.id = 11, .center = {-4, 2}, .radius = 0.75});
  at(111, Spawn{.entity = spark({0, 5})});
  at(112, SetPosition{.id = 14, .position = {1, 8}});
  at(113, SetVelocity{.id = 15, .velocity = {4, 5}});
  at(114, SetAngle{.id = 16, .angle = 0.25});
  at(115, SetAngularVelocity{.id = 17, .angular_velocity = 6});
  at(116, ApplyImpulse{.id = 14, .impulse = {2, 1}, .point = Vec2{1, 8}});
  at(117, ApplyForce{.id = 15, .force = {9, 0}, .point = Vec2{0, 1}});
  at(118, ApplyTorque{.id = 15, .torque = 5});
  at(119, SetShape{.id = 14, .shape = Box{1, 2}});
  at(120, SetMaterial{.id = 16, .mass = 4, .density = 2, .restitution = 0.25, .friction = 1});
  at(121,
     SetFilter{
         .id = 19, .layer = "ghosts", .collides_with = Layers{}, .group = -1, .collidable = false});
  at(122, SetInput{.id = 17, .values = {{"step", 3}}});
  at(123, SetBehaviors{.id = 20, .behaviors = {Wander{2, 1}}});
  at(124, Drop{.id = 13});
  at(125, Walk{.id = 13, .speed = -2});
  at(190, Jump{.id = 13, .speed = 6});
  at(200, Destroy{.id = 19});
  commands.push_back(
      {.tick = 201, .source = 2, .sequence = 1, .revision = 1, .action = Withdraw{}});
  return commands;
}

}  // namespace foretick::test

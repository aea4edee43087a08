#include "game.hpp"

#include <chrono>
#include <numbers>

namespace party {

using namespace std::chrono_literals;

World new_yard(const Options& options = {}) {
  World world({.gravity = {0, -10}}, options);
  world.spawn({.shape = Box{20, 1}, .position = {0, -0.5}, .motion = Motion::fixed});
  world.spawn({.shape = Box{0.3, 4}, .position = {-1, 2}, .motion = Motion::fixed});
  return world;
}

Spawn throw_ball(double degrees, double speed) {
  return {{.name = "ball",
           .shape = Circle{0.25},
           .position = {-7, 1},
           .velocity = speed * direction_of(degrees * std::numbers::pi / 180),
           .mass = 0.5,
           .restitution = 0.5,
           .layer = "ball",
           .lifetime_ms = 3000}};
}

void hang_pinata(World& world) {
  EntityId above = 0;  // To a joint, 0 is the world itself.
  Vec2 hook{4, 7};
  for (int i = 0; i < 5; ++i) {
    const EntityId link =
        world.spawn({.shape = Box{0.1, 0.5}, .position = hook - Vec2{0, 0.25}, .mass = 0.1});
    world.add_joint({.a = above, .b = link, .anchor = hook, .kind = Revolute{}});
    above = link;
    hook.y -= 0.5;
  }

  world.spawn({.id = pinata,
               .shape = Ellipse{1.4, 1},
               .position = hook - Vec2{0, 0.5},
               .mass = 2,
               .linear_damping = 0.5,
               .layer = "pink"});
  world.add_joint({.a = above, .b = pinata, .anchor = hook, .kind = Revolute{}});
}

void burst(BehaviorContext& context) {
  for (int i = 0; i < 12; ++i) {
    const Vec2 outward = direction_of(i * std::numbers::pi / 6);
    context.spawn({.shape = Circle{0.1},
                   .position = context.self().position + 0.45 * outward,
                   .velocity = (1 + 2 * context.random()) * outward,
                   .layer = "yellow"});
  }
  context.destroy();
}

void take_blows(BehaviorContext& context) {
  double& health = context.state().at(0);
  for (const Collision& hit : context.hits()) {
    if (hit.other_layer == "ball") {
      health -= hit.speed;
      context.report(/*code=*/1, health);
    }
  }
  if (health <= 0) {
    burst(context);
  }
}

GameRules party_rules() {
  return {.name = "party", .version = "1", .behaviors = {{"take_blows", take_blows}}};
}

World new_game() {
  World world = new_yard({.behaviors = party_rules().registry()});
  hang_pinata(world);
  world.apply(SetBehaviors{pinata, {Custom{.name = "take_blows", .state = {12}}}});
  return world;
}

std::optional<Event> first_blow(const Outlook& future) {
  for (const Event& event : future.events(0s, 3s)) {
    if (event.type == EventType::custom) {
      return event;
    }
  }
  return std::nullopt;
}

Command tug(Tick tick) {
  return {.tick = tick,
          .source = 2,
          .sequence = static_cast<std::uint64_t>(tick),
          .action = SetVelocity{pinata, {8, 0}}};
}

}  // namespace party

// Lets the `foretick` program draw, show and serve this game.
FORETICK_PLUGIN(party::party_rules);

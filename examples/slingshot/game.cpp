#include "game.hpp"

namespace slingshot {

using namespace foretick;

namespace {

constexpr std::uint32_t scored = 1;  // The code of an event whose value is points.

// The rules. Damage and health are impulses.

void explode(BehaviorContext& context) {
  constexpr double radius = 3;
  const Vec2 here = context.self().position;
  context.apply(Blast{.center = here, .radius = radius, .impulse = 60});
  for (const EntityId victim : context.overlapping({Circle{radius / 2}, here})) {
    context.send(victim, {.type = MessageType::damage, .amount = 30});
  }
}

/// Its numbers are its health, the points for it, and whether it explodes.
void breakable(BehaviorContext& context) {
  double& health = context.state()[0];
  for (const Collision& impact : context.impacts()) {
    health -= impact.impulse;
  }
  for (const Message& message : context.messages()) {
    health -= message.amount;
  }
  if (health > 0) {
    context.sleep();
    return;
  }

  if (context.state()[2] != 0) {
    explode(context);
  }
  context.report(scored, context.state()[1]);
  context.destroy();
}

/// A bird's first hit lights its fuse. Its numbers are the ticks that this burns for, whether it
/// then explodes, and the tick at which it ends.
void fuse(BehaviorContext& context) {
  double& end = context.state()[2];
  if (end == 0 && !context.hits().empty()) {
    end = static_cast<double>(context.tick()) + context.state()[0];
  }

  if (end == 0) {
    context.sleep();
  } else if (context.tick() < static_cast<Tick>(end)) {
    context.sleep_until(static_cast<Tick>(end));
  } else {
    if (context.state()[1] != 0) {
      explode(context);
    }
    context.destroy();
  }
}

// The pieces. Each one's threshold is above the weight that it bears, so standing does no harm.

EntitySpec wood(Vec2 position, Box shape) {
  return {.name = "wood",
          .shape = shape,
          .position = position,
          .density = 6,
          .behaviors = {Custom{"breakable", {30, 100, 0}}},
          .impact_threshold = 8};
}

EntitySpec stone(Vec2 position, Box shape) {
  return {.name = "stone",
          .shape = shape,
          .position = position,
          .density = 20,
          .behaviors = {Custom{"breakable", {150, 300, 0}}},
          .impact_threshold = 20};
}

EntitySpec barrel(Vec2 position) {
  return {.name = "barrel",
          .shape = Box{0.6, 0.8},
          .position = position,
          .mass = 3,
          .behaviors = {Custom{"breakable", {10, 500, 1}}},
          .impact_threshold = 4};
}

EntitySpec target(Vec2 position) {
  return {.name = "target",
          .shape = Circle{0.35},
          .position = position,
          .mass = 1,
          .behaviors = {Custom{"breakable", {5, 5000, 0}}},
          .rolling_resistance = 0.3,
          .impact_threshold = 3};
}

/// Two posts and a beam, 1.8 high in all.
void add_storey(std::vector<EntitySpec>& entities, EntitySpec (*block)(Vec2, Box), Vec2 floor) {
  entities.push_back(block(floor + Vec2{-1, 0.75}, {0.3, 1.5}));
  entities.push_back(block(floor + Vec2{1, 0.75}, {0.3, 1.5}));
  entities.push_back(block(floor + Vec2{0, 1.65}, {2.4, 0.3}));
}

}  // namespace

BehaviorRegistry rules() {
  return BehaviorRegistry().add("breakable", breakable).add("fuse", fuse);
}

std::vector<EntitySpec> level() {
  std::vector<EntitySpec> entities{
      {.name = "ground", .shape = Box{400, 1}, .position = {0, -0.5}, .motion = Motion::fixed}};
  for (const double height : {0.0, 1.8, 3.6}) {
    add_storey(entities, wood, {14, height});
  }
  entities.push_back(target({14, 3.95}));
  entities.push_back(barrel({14, 0.4}));

  add_storey(entities, stone, {18, 0});
  add_storey(entities, wood, {18, 1.8});
  entities.push_back(target({18, 0.35}));
  entities.push_back(target({18, 2.15}));
  return entities;
}

World new_game(Options options) {
  options.behaviors.add(rules());
  World world({.gravity = gravity}, options);
  for (const EntitySpec& entity : level()) {
    world.spawn(entity);
  }
  do {
    world.step();
  } while (world.stats().awake > 0);
  return world;
}

Command shot(Bird bird, Vec2 velocity) {
  const Custom burning =
      bird == Bird::bomb ? Custom{"fuse", {20, 1, 0}} : Custom{"fuse", {90, 0, 0}};
  return {.action = Spawn{{.name = "bird",
                           .shape = Circle{0.3},
                           .position = sling,
                           .velocity = velocity,
                           .mass = bird == Bird::bomb ? 3.0 : 6.0,
                           .behaviors = {burning}}}};
}

double score(std::span<const Event> events) {
  double points = 0;
  for (const Event& event : events) {
    points += event.type == EventType::custom && event.code == scored ? event.value : 0;
  }
  return points;
}

}  // namespace slingshot

#pragma once

// Custom behaviours that between them use all of `BehaviorContext`. Each keeps the world's unit of
// length as its first number, and sees only the three layers that random worlds use.

#include <array>
#include <cmath>

#include "foretick/behavior_context.hpp"
#include "foretick/behavior_registry.hpp"
#include "workloads/joint_behaviors.hpp"
#include "workloads/rule_behaviors.hpp"

namespace foretick::workloads {
namespace custom {

inline Vec2 toward(Vec2 from, double angle, double distance) {
  const Vec2 way = direction_of(angle);
  return {from.x + distance * way.x, from.y + distance * way.y};
}

inline QueryFilter some_filter(BehaviorContext& context) {
  using Layers = std::vector<std::string>;
  return {.layers = context.random() < 0.5 ? Layers{"red"} : Layers{"default", "red", "blue"},
          .sensors = context.random() < 0.5,
          .non_collidable = context.random() < 0.5};
}

inline EntityId first_of(const std::vector<EntityId>& ids) { return ids.empty() ? 0 : ids.front(); }
inline EntityId first_of(const std::optional<QueryHit>& hit) { return hit ? hit->id : 0; }

/// Asks one question of any kind, and gives an entity from the answer, or 0.
inline EntityId look_around(BehaviorContext& context, double unit) {
  const Vec2 here = context.self().position;
  // Drawn one by one: compilers differ in the order that they work out arguments in.
  const double distance = 4 * unit * context.random();
  const Vec2 there = toward(here, 7 * context.random(), distance);
  const QueryFilter filter = some_filter(context);
  switch (static_cast<int>(5 * context.random())) {
    case 0:
      return first_of(context.at(there, filter));
    case 1:
      return first_of(context.overlapping({Box{2 * unit, unit}, there, 0.5}, filter));
    case 2:
      return first_of(context.cast_ray({here, there}, filter));
    case 3:
      return first_of(context.cast_shape({Circle{unit / 2}, here, there}, filter));
    default:
      const std::vector<QueryHit> hits = context.nearest({here, 2, 5 * unit}, filter);
      return hits.empty() ? 0 : hits.back().id;
  }
}

/// Remembers and reports whom it sees, and turns toward them.
inline void scout(BehaviorContext& context) {
  const double unit = context.state().at(0);
  const EntityId seen = look_around(context, unit);
  context.state() = {unit, static_cast<double>(seen)};
  if (seen == 0 || context.random() < 0.7) {
    return;
  }

  const Vec2 here = context.self().position;
  const Vec2 there = context.find(seen).value().position;
  const double angle = angle_of({there.x - here.x, there.y - here.y});
  context.report(1, context.find_spec(seen).value().friction);
  context.set_velocity(toward({}, angle, 3 * unit));
  context.set_angular_velocity(context.input("spin"));
}

inline Message some_message(BehaviorContext& context, double unit) {
  const double draw = context.random();
  if (draw < 0.5) {
    return {.type = MessageType::damage, .amount = draw, .tag = draw < 0.2 ? 7U : 0U};
  }
  return {.type = draw < 0.9 ? MessageType::impulse : MessageType::destroy,
          .impulse = toward({}, 40 * draw, unit * unit * unit)};
}

/// Sends messages to what it hits or sees, to itself, and to an id that may not exist.
inline void gossip(BehaviorContext& context) {
  const double unit = context.state().at(0);
  for (const Collision& hit : context.hits()) {
    context.send(hit.other, some_message(context, unit));
  }
  if (context.random() < 0.15) {
    const std::array receivers = {look_around(context, unit), context.self().id,
                                  1 + static_cast<EntityId>(60 * context.random())};
    const EntityId receiver = receivers.at(static_cast<std::size_t>(3 * context.random()));
    context.send(receiver != 0 ? receiver : 1, some_message(context, unit));
  }
}

/// Sends messages to a run of ids. Its numbers are the unit, the first id, how many there are, and
/// the messages a second. An input changes who gets each.
inline void postman(BehaviorContext& context) {
  const std::vector<double>& numbers = context.state();
  if (context.random() >= numbers.at(3) * context.dt()) {
    return;
  }
  const double place = numbers[2] * context.random() + std::abs(context.input("push"));
  const auto receiver = static_cast<EntityId>(numbers[1] + std::fmod(place, numbers[2]));
  context.send(receiver, some_message(context, numbers[0]));
}

/// Adds up its damage, in a way that shows the order, and bursts into shards when that is enough.
inline void brittle(BehaviorContext& context) {
  const double unit = context.state().at(0);
  double& damage = context.state().at(1);
  for (const Message& message : context.messages()) {
    damage = 0.9 * damage + message.amount;
  }
  damage += 0.3 * static_cast<double>(context.hits().size()) + 0.01 * context.input("spin");
  if (damage < 1) {
    return;
  }

  for (int number = 0; number < 2; ++number) {
    const double angle = 7 * context.random();
    const EntityId shard = context.spawn({.shape = Circle{unit / 4},
                                          .position = toward(context.self().position, angle, unit),
                                          .velocity = toward({}, angle, 9 * unit),
                                          .lifetime_ms = 150});
    context.send(shard, some_message(context, unit));
  }
  context.destroy();
}

/// Does what its inputs say, and keeps an eye on one id.
inline void puppet(BehaviorContext& context) {
  const double unit = context.state().at(0);
  const double push = context.input("push");
  context.apply_force({push * unit * unit * unit, 0});
  if (context.tick() % 16 != 0) {
    return;
  }
  if (const auto leader = context.find(1 + context.user_data())) {
    context.set_position(toward(leader->position, push, 2 * unit));
    context.set_angle(leader->angle + context.dt());
  }
}

/// Keeps a sum of all that it learns of its contacts, so that any of it shows in the hash.
inline void feeler(BehaviorContext& context) {
  double& sum = context.state().at(1);
  const auto take = [&](std::span<const Collision> collisions) {
    for (const Collision& each : collisions) {
      sum = 0.5 * sum + each.point.x + each.normal.y + each.impulse + each.speed +
            static_cast<double>(each.other + each.other_user_data +
                                each.other_layer.value_or("").size() + (each.sensed ? 7U : 0U) +
                                each.part + each.other_part);
    }
  };
  take(context.hits());
  take(context.impacts());
  take(context.ends());
  take(context.contacts());
}

/// For a character: turns round at each hit, and jumps when something is near.
inline void hopper(BehaviorContext& context) {
  if (!context.self().grounded) {
    return;  // A command has made it something else.
  }
  const double unit = context.state().at(0);
  if (!context.hits().empty()) {
    context.walk((context.hits().front().normal.x > 0 ? -3 : 3) * unit);
  }
  if (context.self().grounded.value() && look_around(context, unit) != 0) {
    context.jump(4 * unit);
  }
}

}  // namespace custom

inline BehaviorRegistry custom_behaviors() {
  BehaviorRegistry registry;
  registry.add("scout", custom::scout).add("gossip", custom::gossip);
  registry.add("feeler", custom::feeler);
  registry.add("sticky", custom::sticky).add("rigger", custom::rigger);
  registry.add("dozer", custom::dozer).add("mine", custom::mine).add("shifter", custom::shifter);
  registry.add("brittle", custom::brittle).add("puppet", custom::puppet);
  return registry.add("hopper", custom::hopper).add("postman", custom::postman);
}

}  // namespace foretick::workloads

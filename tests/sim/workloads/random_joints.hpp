#pragma once

// Joints of every kind for a random world, and actions on them. Draws that share an expression
// stand in braces, since compilers differ in the order that they work out arguments in.

#include <algorithm>
#include <span>
#include <vector>

#include "foretick/command.hpp"
#include "workloads/random.hpp"

namespace foretick::workloads {

/// Every length that it makes is a multiple of `unit`, and every mass of its square.
class RandomJoints {
 public:
  RandomJoints(std::uint64_t seed, double unit) : random_(~seed), unit_(unit) {}

  /// Joins some of a crowd to their neighbours or to the world, and gives a few of them behaviours
  /// that use joints. Later actions are for this crowd.
  std::vector<JointSpec> join(std::span<EntitySpec> crowd) {
    places_.clear();
    for (EntitySpec& entity : crowd) {
      places_.push_back({entity.id, entity.position});
      if (chance(0.05)) {
        entity.behaviors.emplace_back(Custom{chance(0.6) ? "sticky" : "rigger", {unit_, 0}});
      }
    }
    made_.clear();
    for (JointId id = 1; id <= crowd.size() / 4; ++id) {
      made_.push_back(joint(id, true));
    }
    return made_;
  }

  /// Whether the next of a world's actions should be for a joint.
  bool wants_turn() { return !made_.empty() && chance(0.15); }

  /// Its joint or entities may be gone, its id taken, or its joint of another kind.
  Action action() {
    const JointId id = 1 + random_.below(made_.size() + 3);
    switch (random_.below(6)) {
      case 0:
        return RemoveJoint{id};
      case 1:
        return AddJoint{joint(id, false)};
      case 2:
        return AddJoint{joint(0, false)};
      default:
        return change(id);
    }
  }

 private:
  struct Place {
    EntityId id = 0;
    Vec2 position{};
  };

  bool chance(double share) { return random_.uniform(0, 1) < share; }
  double length(double low, double high) { return unit_ * random_.uniform(low, high); }
  Vec2 vector(double most) { return {length(-most, most), length(-most, most)}; }
  double force(double low, double high) { return unit_ * unit_ * length(low, high); }
  double torque(double low, double high) { return unit_ * force(low, high); }

  template <class Value>
  std::optional<Value> sometimes(double share, const Value& value) {
    return chance(share) ? std::optional(value) : std::nullopt;
  }

  /// The world, or one of the three that start nearest to `place`.
  EntityId neighbour(const Place& place, double world_share) {
    std::vector<std::pair<double, EntityId>> others;
    for (const Place& other : places_) {
      const double x = other.position.x - place.position.x;
      const double y = other.position.y - place.position.y;
      others.emplace_back(x * x + y * y, other.id);
    }
    std::ranges::partial_sort(others, others.begin() + 4);
    const EntityId id = others.at(1 + random_.below(3)).second;
    return chance(world_share) || id == place.id ? 0 : id;
  }

  /// Only as the world starts is it known where the entities are, for a world anchor.
  JointSpec joint(JointId id, bool is_at_start) {
    const Place& place = places_[random_.below(places_.size())];
    JointSpec made{.id = id,
                   .a = neighbour(place, is_at_start ? 0.3 : 0.6),
                   .b = place.id,
                   .collide = chance(0.25),
                   .break_force = sometimes(0.3, force(5, 300)),
                   .break_torque = sometimes(0.1, torque(5, 300)),
                   .kind = kind(random_.below(std::variant_size_v<JointKind>), place.position)};
    const Vec2 arm = vector(1);
    if (is_at_start && chance(0.5)) {
      made.anchor = {place.position.x + arm.x, place.position.y + arm.y};
    } else if (chance(0.5)) {
      made.anchor_b = arm;
    }

    const bool spans = std::holds_alternative<Distance>(made.kind);
    if (spans && made.a == 0 && !made.anchor) {
      made.anchor_a = {place.position.x, place.position.y + length(1, 3)};
    }
    if (auto* gear = std::get_if<Gear>(&made.kind)) {
      const EntityId carrier = neighbour(place, 0.5);
      gear->carrier = carrier != made.a ? carrier : 0;
    }
    return made;
  }

  JointKind kind(std::size_t index, Vec2 near) {
    switch (index) {
      case 0:
        return Revolute{limits(1), motor(1), spring()};
      case 1:
        return Prismatic{random_.direction(), limits(unit_), motor(unit_), spring()};
      case 2:
        return Wheel{random_.direction(), limits(unit_), motor(1), spring()};
      case 3:
        return Distance{{}, sometimes(0.4, JointLimits{0, length(2, 6)}), motor(unit_), spring()};
      case 4:
        return Weld{spring()};
      case 5:
        return drive();
      case 6:
        return Pulley{Vec2{near.x - length(0, 3), near.y + length(2, 4)},
                      Vec2{near.x + length(0, 3), near.y + length(2, 4)}, random_.uniform(0.5, 2)};
      default:
        return Gear{chance(0.5) ? -1 : random_.uniform(0.5, 3)};
    }
  }

  // `scale` is that of the coordinate: 1 for an angle.

  std::optional<JointLimits> limits(double scale) {
    return sometimes(0.4, JointLimits{sometimes(0.8, scale * random_.uniform(-2, 0)),
                                      sometimes(0.8, scale * random_.uniform(0, 2))});
  }

  std::optional<JointMotor> motor(double scale) {
    return sometimes(
        0.3, JointMotor{chance(0.5) ? 0 : scale * random_.uniform(-3, 3), torque(1, 60) / scale});
  }

  std::optional<JointSpring> spring() {
    return sometimes(0.3, JointSpring{random_.uniform(0.5, 4), random_.uniform(0.1, 1.2)});
  }

  Drive drive() {
    Drive made{.max_force = force(1, 60), .max_torque = torque(0, 20), .spring = spring()};
    if (!made.spring && chance(0.3)) {
      made.velocity = vector(2);
      made.angular_velocity = random_.uniform(-2, 2);
    }
    return made;
  }

  SetJoint change(JointId id) {
    SetJoint made{.id = id,
                  .anchor_b = sometimes(0.1, vector(0.5)),
                  .collide = sometimes(0.3, chance(0.5)),
                  .break_force = sometimes(0.2, force(0, 60)),
                  .no_limits = chance(0.1),
                  .no_motor = chance(0.1),
                  .no_spring = chance(0.1),
                  .unbreakable = chance(0.1)};
    if (chance(0.6)) {
      const JointSpec& first = made_[(id - 1) % made_.size()];
      made.kind =
          kind(first.kind.index(), std::ranges::find(places_, first.b, &Place::id)->position);
    }
    return made;
  }

  Random random_;
  double unit_;
  std::vector<Place> places_;
  std::vector<JointSpec> made_;
};

}  // namespace foretick::workloads

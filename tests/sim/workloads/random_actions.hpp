#pragma once

// Actions of every kind, for any entity of a random world.

#include "foretick/command.hpp"
#include "workloads/random_fixtures.hpp"
#include "workloads/random_rules.hpp"

namespace foretick::workloads {

class RandomActions {
 public:
  /// For a world whose ids go up to `last_id`.
  RandomActions(RandomParts& draw, const Landmarks& landmarks, EntityId last_id)
      : draw_(draw), landmarks_(landmarks), last_id_(last_id), unit_(draw.unit()) {}

  /// Its target may be gone, not yet spawned, or of a kind that it does not suit.
  Action any() {
    if (draw_.chance(0.02)) {
      return random_gravity(draw_);
    }
    if (!landmarks_.heap.empty() && draw_.chance(0.2)) {
      return aimed_at(landmarks_.heap, 0.7);
    }
    if (!landmarks_.yard.empty() && draw_.chance(0.45)) {
      return draw_.chance(0.05) ? dig_in(landmarks_.yard.front()) : aimed_at(landmarks_.yard, 0.3);
    }
    if (landmarks_.terrain != 0 && draw_.chance(0.25)) {
      return for_the_level();
    }
    if (draw_.chance(0.1)) {
      return Spawn{draw_.entity(draw_.chance(0.7) ? 0 : last_id_ + 1 + draw_.below(5))};
    }
    const EntityId id = 1 + draw_.below(last_id_ + 5);
    if (draw_.chance(0.05)) {
      return Spawn{draw_.entity(id)};
    }
    return change(id, draw_.place());
  }

  /// One that a behaviour may give for its own entity, which stands at `place`.
  Action for_itself(Vec2 place) { return change(0, place); }

 private:
  Action aimed_at(std::span<const EntitySpec> entities, double strike_share) {
    const EntitySpec& target = entities[draw_.below(entities.size())];
    if (draw_.chance(strike_share)) {
      return Spawn{striker(target.position)};
    }
    if (draw_.chance(0.1)) {
      return Spawn{target};  // Puts it back, if it is gone.
    }
    const Vec2 offset = draw_.vector(1);
    return change(target.id, {target.position.x + offset.x, target.position.y + offset.y});
  }

  Action dig_in(const EntitySpec& floor) {
    return paint(floor.id, {floor.position.x + draw_.length(-2, 2), floor.position.y});
  }

  /// Something of any motion type that is thrown at a point, or is put down there if it is static.
  EntitySpec striker(Vec2 aim) {
    constexpr std::array motions{Motion::dynamic,   Motion::dynamic, Motion::dynamic,
                                 Motion::kinematic, Motion::fixed,   Motion::character};
    const Motion motion = motions[draw_.below(motions.size())];
    const Vec2 way = draw_.direction();
    const double distance = draw_.length(0.5, motion == Motion::fixed ? 1 : 2.5);
    const double speed = draw_.length(4, 30);
    return {.shape = draw_.chance(0.7) ? Shape(Circle{unit_ / 4}) : Box{unit_ / 2, unit_ / 2},
            .position = {aim.x - distance * way.x, aim.y - distance * way.y},
            .velocity = {speed * way.x, speed * way.y},
            .motion = motion,
            .density = draw_.uniform(0.5, 8),
            .restitution = draw_.restitution(),
            .sensor = motion != Motion::character && draw_.chance(0.2),
            .layer = draw_.chance(0.6) ? "red" : "default",
            .on_hit = {draw_.chance(0.2)},
            .lifetime_ms = draw_.uniform(200, 1200)};
  }

  Action for_the_level() {
    if (draw_.chance(0.6)) {
      return gait(landmarks_.terrain + 3 + draw_.below(2));
    }
    const Vec2 level = landmarks_.level;
    return paint(landmarks_.terrain,
                 {level.x + draw_.length(0, 8), level.y + draw_.length(0, 1.5)});
  }

  /// Any action on an entity that exists. Those that need a point use `spot`.
  Action change(EntityId id, Vec2 spot) {
    const double area = unit_ * unit_;
    if (draw_.chance(0.15)) {
      return random_properties(draw_, id);
    }
    if (draw_.chance(0.12)) {
      return draw_.chance(0.4) ? Action(Wake{id}) : random_blast(draw_, spot);
    }
    switch (draw_.below(18)) {
      case 0:
        return Destroy{id};
      case 1:
        return SetPosition{id, spot};
      case 2:
        return SetAngle{id, draw_.uniform(-4, 4)};
      case 3:
        return SetAngularVelocity{id, draw_.uniform(-9, 9)};
      case 4:
        return ApplyImpulse{id, draw_.vector(2 * area)};
      case 5:
        return ApplyForce{id, draw_.vector(9 * area), spot};
      case 6:
        return ApplyTorque{id, draw_.uniform(-9, 9) * area * area};
      case 7:
        return SetShape{id, draw_.shape(draw_.chance(0.3))};
      case 8:
        return SetMaterial{id, {}, draw_.uniform(0.5, 9), draw_.restitution(), draw_.uniform(0, 1)};
      case 9:
        return SetFilter{id, draw_.layer(), draw_.some_layers(), 0, draw_.chance(0.8)};
      case 10:
        return SetInput{id, draw_.inputs()};
      case 11:
        return SetBehaviors{id, draw_.behaviors(0.8)};
      case 12:
      case 13:
        return paint(id, spot);
      case 14:
      case 15:
        return gait(id);
      default:
        // After a mere nudge, a sleeper soon sleeps again, a little apart from where it would have.
        return SetVelocity{id, draw_.vector(draw_.chance(0.6) ? 9 : 0.05)};
    }
  }

  Action gait(EntityId id) {
    switch (draw_.below(5)) {
      case 0:
        return Walk{id, draw_.length(-6, 6)};
      case 1:
        return Jump{id, draw_.length(1, 8), draw_.chance(0.4)};
      case 2:
        return KnockBack{id, draw_.vector(6)};
      case 3:
        return CutJump{id, draw_.length(0, 2)};
      default:
        return Drop{id};
    }
  }

  Action paint(EntityId id, Vec2 spot) {
    if (draw_.chance(0.5)) {
      return Carve{id, spot, draw_.length(0.2, 1.5)};
    }
    return Fill{id, spot, draw_.length(0.2, 1)};
  }

  RandomParts& draw_;
  const Landmarks& landmarks_;
  EntityId last_id_;
  double unit_;
};

}  // namespace foretick::workloads

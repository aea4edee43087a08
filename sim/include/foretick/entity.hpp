#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "foretick/behavior.hpp"
#include "foretick/shape.hpp"
#include "foretick/types.hpp"

namespace foretick {

/// Later releases may add values.
enum class Motion {
  dynamic,    ///< Feels gravity and forces, and is pushed by what it meets.
  kinematic,  ///< Moves at its own velocity and is never pushed.
  fixed,      ///< Never moves. Scene files call it `static`.
  character,  ///< Walks, jumps and falls, and is stopped by what is static or kinematic.
};

struct Area {
  Vec2 min{};
  Vec2 max{};

  friend bool operator==(const Area&, const Area&) = default;
};

/// How a character moves. Up is against gravity.
struct Character {
  double max_slope = 0.8;  ///< Radians. It stands on anything flatter, and slides down the rest.
  double step_height = 0;  ///< How far it follows the ground up or down.
  double walk = 0;         ///< Its level speed, positive toward +x.

  /// The most that it pushes a dynamic body with; one that does not give way stops it.
  /// Default: nothing dynamic stops it.
  std::optional<double> push_force{};

  bool has_weight = false;  ///< It presses on the dynamic body that it stands on.
  bool blocks = false;      ///< Two characters that both have this stop and bear each other.

  friend bool operator==(const Character&, const Character&) = default;
};

/// What happens to an entity at the instant that one of its contacts begins.
struct OnHit {
  bool destroy = false;
  std::optional<std::vector<std::string>> layers{};  ///< The layers that set it off. Default: all.

  /// Moves it to a random point, with its id and velocity, at most once a tick.
  std::optional<Area> respawn{};

  /// Appears at the point of the hit when the tick ends.
  Prototype spawn{};

  friend bool operator==(const OnHit&, const OnHit&) = default;
};

/// Everything that describes an entity. Only `shape` has no default.
struct EntitySpec {
  EntityId id = 0;  ///< 0 has one assigned.
  std::string name{};
  std::uint64_t user_data = 0;

  Shape shape{};
  Vec2 position{};              ///< Of the shape's origin.
  Vec2 velocity{};              ///< Of the centre of mass, per second.
  double angle = 0;             ///< Radians. A positive angle turns +x toward +y.
  double angular_velocity = 0;  ///< Radians per second.
  Motion motion = Motion::dynamic;

  std::optional<double> mass{};  ///< Default: area times density.
  double density = 1;
  double gravity_scale = 1;
  double linear_damping = 0;  ///< Each tick starts by dividing velocity by 1 + damping * dt.
  double angular_damping = 0;
  bool fixed_rotation = false;  ///< Contacts and torques do not change its angular velocity.

  double restitution = 0;  ///< From 0 to 1. A pair takes the larger.
  double friction = 0.6;   ///< A pair takes the geometric mean.
  bool sensor = false;     ///< Reports contacts and pushes nothing.

  std::string layer = "default";
  std::optional<std::vector<std::string>> collides_with{};  ///< Layers. Default: all.
  std::int32_t group = 0;  ///< Members of one non-zero group ignore each other.
  bool collidable = true;  ///< False ignores every other entity.

  OnHit on_hit{};

  std::optional<double> lifetime_ms{};  ///< From its spawn, rounded up to whole ticks.
  std::vector<Behavior> behaviors{};    ///< They run in this order.
  Inputs inputs{};

  /// The direction, in its own frame, that its only solid face looks in.
  std::optional<Vec2> one_way{};
  Character character{};

  /// A round body that rolls on a level floor slows as if this were its coefficient of friction.
  /// A pair takes the larger.
  double rolling_resistance = 0;

  /// How fast its outline runs round it, as a belt does. A positive speed takes the side that looks
  /// toward +y toward +x.
  double surface_speed = 0;

  /// The least impulse, over one tick and with one other entity, that gives an `impact` event.
  /// Default: it asks for none.
  std::optional<double> impact_threshold{};

  friend bool operator==(const EntitySpec&, const EntitySpec&) = default;
};

/// What changes about an entity from tick to tick.
struct EntityState {
  EntityId id = 0;
  Vec2 position{};
  Vec2 velocity{};
  double angle = 0;  ///< Not wrapped: it counts whole turns.
  double angular_velocity = 0;
  bool asleep = false;             ///< At rest, and skipped by ticks until something disturbs it.
  std::optional<bool> grounded{};  ///< Only for a character.

  /// A digest of what rarely changes: name, shape, material, filter and behaviours. Entities that
  /// share it are alike, so it can key a cache of sprites. Below 2^53.
  std::uint64_t profile = 0;

  std::uint64_t user_data = 0;

  friend bool operator==(const EntityState&, const EntityState&) = default;
};

/// How an entity's mass is spread. Only a dynamic entity or a character has any.
struct MassData {
  double mass = 0;
  double inertia = 0;  ///< About the centre.
  Vec2 center{};       ///< In the world.

  friend bool operator==(const MassData&, const MassData&) = default;
};

}  // namespace foretick

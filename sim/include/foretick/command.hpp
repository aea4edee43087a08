#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "foretick/entity.hpp"
#include "foretick/export.hpp"
#include "foretick/joint.hpp"

namespace foretick {

/// Without an id, a spawn command gives the entity `spawned_id` of the command's name.
struct Spawn {
  EntitySpec entity{};

  friend bool operator==(const Spawn&, const Spawn&) = default;
};

struct Destroy {
  EntityId id = 0;

  friend bool operator==(const Destroy&, const Destroy&) = default;
};

/// Places the entity, without sweeping it there.
struct SetPosition {
  EntityId id = 0;
  Vec2 position{};

  friend bool operator==(const SetPosition&, const SetPosition&) = default;
};

/// A static entity skips it.
struct SetVelocity {
  EntityId id = 0;
  Vec2 velocity{};

  friend bool operator==(const SetVelocity&, const SetVelocity&) = default;
};

/// Turns the entity about its origin, without sweeping it there.
struct SetAngle {
  EntityId id = 0;
  double angle = 0;

  friend bool operator==(const SetAngle&, const SetAngle&) = default;
};

/// A static entity or a character skips it.
struct SetAngularVelocity {
  EntityId id = 0;
  double angular_velocity = 0;

  friend bool operator==(const SetAngularVelocity&, const SetAngularVelocity&) = default;
};

/// Changes a dynamic entity's momentum at once.
struct ApplyImpulse {
  EntityId id = 0;
  Vec2 impulse{};
  std::optional<Vec2> point{};  ///< In world coordinates. Default: the centre of mass.

  friend bool operator==(const ApplyImpulse&, const ApplyImpulse&) = default;
};

/// Pushes a dynamic entity for one tick. Forces add up.
struct ApplyForce {
  EntityId id = 0;
  Vec2 force{};
  std::optional<Vec2> point{};  ///< In world coordinates. Default: the centre of mass.

  friend bool operator==(const ApplyForce&, const ApplyForce&) = default;
};

/// Twists a dynamic entity for one tick. Torques add up.
struct ApplyTorque {
  EntityId id = 0;
  double torque = 0;

  friend bool operator==(const ApplyTorque&, const ApplyTorque&) = default;
};

/// Keeps the entity's origin in place. A mass that came from density follows the new area.
struct SetShape {
  EntityId id = 0;
  Shape shape{};

  friend bool operator==(const SetShape&, const SetShape&) = default;
};

/// Changes the fields that are given. A density without a mass makes the mass follow it.
struct SetMaterial {
  EntityId id = 0;
  std::optional<double> mass{};
  std::optional<double> density{};
  std::optional<double> restitution{};
  std::optional<double> friction{};
  std::optional<double> rolling_resistance{};
  std::optional<double> surface_speed{};

  friend bool operator==(const SetMaterial&, const SetMaterial&) = default;
};

/// Replaces the whole filter: a field that is left out takes its default.
struct SetFilter {
  EntityId id = 0;
  std::string layer = "default";
  std::optional<std::vector<std::string>> collides_with{};
  std::int32_t group = 0;
  bool collidable = true;

  friend bool operator==(const SetFilter&, const SetFilter&) = default;
};

/// Clears each pixel of a mask whose centre is in a disc or on its rim. Other shapes refuse it.
struct Carve {
  EntityId id = 0;
  Vec2 center{};  ///< In world coordinates.
  double radius = 0;

  friend bool operator==(const Carve&, const Carve&) = default;
};

/// Makes solid the pixels that `Carve` would clear. The bitmap keeps its size.
struct Fill {
  EntityId id = 0;
  Vec2 center{};  ///< In world coordinates.
  double radius = 0;

  friend bool operator==(const Fill&, const Fill&) = default;
};

/// Does nothing. Sent with a command's name and a higher revision, it takes that command back.
struct Withdraw {
  friend bool operator==(const Withdraw&, const Withdraw&) = default;
};

/// Sets the inputs that it names. They hold until they are set again.
struct SetInput {
  EntityId id = 0;
  Inputs values{};

  friend bool operator==(const SetInput&, const SetInput&) = default;
};

/// Replaces all of the entity's behaviours, which start afresh.
struct SetBehaviors {
  EntityId id = 0;
  std::vector<Behavior> behaviors{};

  friend bool operator==(const SetBehaviors&, const SetBehaviors&) = default;
};

/// Sets a character's level speed.
struct Walk {
  EntityId id = 0;
  double speed = 0;

  friend bool operator==(const Walk&, const Walk&) = default;
};

/// Makes a character leave the ground at this speed.
struct Jump {
  EntityId id = 0;
  double speed = 0;
  bool in_air = false;  ///< If not, a character that does not stand skips it.

  friend bool operator==(const Jump&, const Jump&) = default;
};

/// Makes a character fall through the one-way floor that it stands on.
struct Drop {
  EntityId id = 0;

  friend bool operator==(const Drop&, const Drop&) = default;
};

/// Without an id, the command gives the joint `spawned_id` of the command's name.
struct AddJoint {
  JointSpec joint{};

  friend bool operator==(const AddJoint&, const AddJoint&) = default;
};

struct RemoveJoint {
  JointId id = 0;

  friend bool operator==(const RemoveJoint&, const RemoveJoint&) = default;
};

/// Changes the fields that are given, at any depth: a motor's speed alone keeps its strength.
/// A joint keeps its entities and its kind.
struct SetJoint {
  JointId id = 0;
  std::optional<std::string> name{};
  std::optional<std::uint64_t> user_data{};
  std::optional<Vec2> anchor{};
  std::optional<Vec2> anchor_a{};
  std::optional<Vec2> anchor_b{};
  std::optional<double> reference_angle{};
  std::optional<bool> collide{};
  std::optional<double> break_force{};
  std::optional<double> break_torque{};
  std::optional<JointKind> kind{};

  // These take parts away, before the fields above are set.
  bool no_limits = false;
  bool no_motor = false;
  bool no_spring = false;  ///< And a drive's target.
  bool unbreakable = false;

  friend bool operator==(const SetJoint&, const SetJoint&) = default;
};

/// Changes the fields that are given. What becomes static stops, and a character stops turning. A
/// change of `motion` or `sensor` ends the entity's contacts, which then begin anew.
struct SetProperties {
  EntityId id = 0;
  std::optional<Motion> motion{};
  std::optional<double> gravity_scale{};
  std::optional<double> linear_damping{};
  std::optional<double> angular_damping{};
  std::optional<bool> fixed_rotation{};
  std::optional<bool> sensor{};
  std::optional<Vec2> one_way{};
  std::optional<OnHit> on_hit{};
  std::optional<double> lifetime_ms{};  ///< From now.
  std::optional<double> impact_threshold{};
  std::optional<Character> character{};
  std::optional<std::uint64_t> user_data{};

  // These take fields away, before those above are set.
  bool no_one_way = false;
  bool no_lifetime = false;
  bool no_impact_threshold = false;

  friend bool operator==(const SetProperties&, const SetProperties&) = default;
};

/// Wakes an entity, its behaviours, and whatever leans on it.
struct Wake {
  EntityId id = 0;

  friend bool operator==(const Wake&, const Wake&) = default;
};

/// Changes the world's gravity from this tick on, and wakes all that feels it.
struct SetGravity {
  Vec2 gravity{};

  friend bool operator==(const SetGravity&, const SetGravity&) = default;
};

/// Pushes each dynamic entity within `radius` away from `center`, at its nearest point, and knocks
/// each character back. Nothing shields it.
struct Blast {
  Vec2 center{};
  double radius = 0;
  double impulse = 0;  ///< At the centre. A negative one pulls.
  double falloff =
      1;  ///< The share of that, from 0 to 1, that is lost evenly on the way to the rim.
  std::optional<std::vector<std::string>> layers{};  ///< Default: all.

  friend bool operator==(const Blast&, const Blast&) = default;
};

/// Adds to a character's velocity. On the ground it skids, and its friction slows it.
struct KnockBack {
  EntityId id = 0;
  Vec2 velocity{};

  friend bool operator==(const KnockBack&, const KnockBack&) = default;
};

/// Slows a character that rises faster than `speed` to that, as when the jump button is let go.
struct CutJump {
  EntityId id = 0;
  double speed = 0;

  friend bool operator==(const CutJump&, const CutJump&) = default;
};

/// Later releases may add alternatives.
using Action =
    std::variant<Withdraw, Spawn, Destroy, SetPosition, SetVelocity, SetAngle, SetAngularVelocity,
                 ApplyImpulse, ApplyForce, ApplyTorque, SetShape, SetMaterial, SetFilter, Carve,
                 Fill, SetInput, SetBehaviors, Walk, Jump, Drop, AddJoint, RemoveJoint, SetJoint,
                 SetProperties, Wake, SetGravity, Blast, KnockBack, CutJump>;

/// An action that takes place just before the step from `tick` to `tick + 1`.
///
/// (`source`, `sequence`) names the command, and orders the commands of one tick. Of two commands
/// with one name the higher `revision` wins, in any order of arrival. An identical repeat does
/// nothing; other content at the same revision is refused. A command that cannot act, because its
/// target is gone, its id is taken or it does not suit its entity, is skipped with an event.
struct Command {
  std::optional<Tick> tick{};  ///< Default: the present.
  std::uint32_t source = 0;
  std::optional<std::uint64_t> sequence{};  ///< Below 2^53. Source 0 may leave it to be counted.
  std::uint32_t revision = 0;
  Action action{};

  friend bool operator==(const Command&, const Command&) = default;
};

/// The name that a command was filed under, and the tick of that name's winning revision.
struct Receipt {
  std::uint32_t source = 0;
  std::uint64_t sequence = 0;
  Tick tick = 0;

  friend bool operator==(const Receipt&, const Receipt&) = default;
};

/// The id that a command of this name gives to an entity or a joint without one.
[[nodiscard]] FORETICK_API EntityId spawned_id(std::uint32_t source, std::uint64_t sequence);

}  // namespace foretick

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "foretick/types.hpp"

namespace foretick {

// The fields of a kind are optional, so that one type both makes a joint and names what `SetJoint`
// changes. A joint that is read back has each default filled in.

/// The range of a joint's coordinate. A side that is left out is open.
struct JointLimits {
  std::optional<double> min{};
  std::optional<double> max{};

  friend bool operator==(const JointLimits&, const JointLimits&) = default;
};

/// Drives a joint at a speed, with no more than a given strength.
struct JointMotor {
  std::optional<double> speed{};      ///< Per second. Default: 0, a brake.
  std::optional<double> max_force{};  ///< A torque where it turns. Needed.

  friend bool operator==(const JointMotor&, const JointMotor&) = default;
};

/// Pulls a joint's coordinate toward a target, at one frequency whatever the masses.
struct JointSpring {
  std::optional<double> hertz{};          ///< Needed.
  std::optional<double> damping_ratio{};  ///< 1 comes to rest soonest. Default: 0.
  std::optional<double> target{};         ///< Default: the coordinate as made, or a `length`.

  friend bool operator==(const JointSpring&, const JointSpring&) = default;
};

/// A hinge. Its coordinate is the angle, counted past full turns.
struct Revolute {
  std::optional<JointLimits> limits{};
  std::optional<JointMotor> motor{};
  std::optional<JointSpring> spring{};

  friend bool operator==(const Revolute&, const Revolute&) = default;
};

/// A slider that does not turn. Its coordinate is the travel along the axis.
struct Prismatic {
  std::optional<Vec2> axis{};  ///< In `a`'s frame, of any length. Default: +x.
  std::optional<JointLimits> limits{};
  std::optional<JointMotor> motor{};
  std::optional<JointSpring> spring{};

  friend bool operator==(const Prismatic&, const Prismatic&) = default;
};

/// A slider on which `b` turns. Its coordinate is the travel along the axis.
struct Wheel {
  std::optional<Vec2> axis{};  ///< In `a`'s frame, of any length. Default: +y.
  std::optional<JointLimits> limits{};
  std::optional<JointMotor> motor{};  ///< It turns the wheel.
  std::optional<JointSpring> spring{};

  friend bool operator==(const Wheel&, const Wheel&) = default;
};

/// A rod, unless it has limits, a motor or a spring; with limits alone, a rope. Its coordinate is
/// the distance between the anchors.
struct Distance {
  std::optional<double> length{};  ///< Default: as made.
  std::optional<JointLimits> limits{};
  std::optional<JointMotor> motor{};
  std::optional<JointSpring> spring{};

  friend bool operator==(const Distance&, const Distance&) = default;
};

/// Holds both anchors together, and the angle. Its coordinate is that angle.
struct Weld {
  std::optional<JointSpring> spring{};  ///< Makes it soft. Its target defaults to 0.

  friend bool operator==(const Weld&, const Weld&) = default;
};

/// Moves `b` at a velocity, as friction seen from above does, or drags its anchor to a `target`.
/// All is in `a`'s frame. Its coordinate is the angle.
struct Drive {
  std::optional<double> max_force{};   ///< Default: 0.
  std::optional<double> max_torque{};  ///< Default: 0.
  std::optional<Vec2> velocity{};      ///< Default: zero, which it must be with a `target`.
  std::optional<double> angular_velocity{};
  std::optional<Vec2> target{};         ///< Default, with a spring: where `b`'s anchor is.
  std::optional<JointSpring> spring{};  ///< Needed with a `target`, and has none of its own.

  friend bool operator==(const Drive&, const Drive&) = default;
};

/// A rope over two fixed points. `a`'s length plus `ratio` times `b`'s never passes `length`. Its
/// coordinate is that sum less `length`, and so is negative when the rope is slack.
struct Pulley {
  std::optional<Vec2> over_a{};    ///< In the world. Needed.
  std::optional<Vec2> over_b{};    ///< In the world. Needed.
  std::optional<double> ratio{};   ///< Default: 1.
  std::optional<double> length{};  ///< Default: as made.

  friend bool operator==(const Pulley&, const Pulley&) = default;
};

/// `b` turns `ratio` times as fast as `a`, both against the carrier. Its coordinate is how far `b`
/// has slipped: its angle, less `ratio` times `a`'s, less the reference angle.
struct Gear {
  std::optional<double> ratio{};  ///< Negative for wheels that mesh. Default: 1.
  EntityId carrier = 0;           ///< 0 for the world.

  friend bool operator==(const Gear&, const Gear&) = default;
};

/// Later releases may add alternatives.
using JointKind = std::variant<Revolute, Prismatic, Wheel, Distance, Weld, Drive, Pulley, Gear>;

/// Everything that describes a joint. Only `b` has no default.
///
/// With no anchor, a distance or a pulley uses the two origins, and other kinds share `b`'s. Those
/// kinds also share a point that is given in only one frame. A joint that is read back has
/// `anchor_a`, `anchor_b` and `reference_angle`.
struct JointSpec {
  JointId id = 0;  ///< 0 has one assigned.
  std::string name{};
  std::uint64_t user_data = 0;

  EntityId a = 0;  ///< 0 for the world.
  EntityId b = 0;

  std::optional<Vec2> anchor{};    ///< One world point for both, as they stand when it is made.
  std::optional<Vec2> anchor_a{};  ///< Or a point in each one's own frame.
  std::optional<Vec2> anchor_b{};

  /// `b`'s angle less `a`'s at which the joint's own is 0. Default: as they stand.
  std::optional<double> reference_angle{};

  bool collide = false;  ///< Whether `a` and `b` still meet.

  /// It is removed, with an event, when it would carry more. A blow counts as its impulse over one
  /// tick. Default: it never breaks.
  std::optional<double> break_force{};
  std::optional<double> break_torque{};

  JointKind kind{};

  friend bool operator==(const JointSpec&, const JointSpec&) = default;
};

/// What changes about a joint from tick to tick.
struct JointState {
  JointId id = 0;
  EntityId a = 0;
  EntityId b = 0;

  /// The sizes of what it carried, averaged over the last tick, with the torque about its anchor.
  /// A sleeper reports what it last carried.
  double force = 0;
  double torque = 0;

  double coordinate = 0;  ///< See each kind.

  /// In the world. Where the bounds wrap, `anchor_a` is the short way from `anchor_b`, except on a
  /// pulley. For a drive with a target, `anchor_a` is that target.
  Vec2 anchor_a{};
  Vec2 anchor_b{};

  /// A digest of its spec, without the ids. It changes when the spec does. Below 2^53.
  std::uint64_t profile = 0;

  friend bool operator==(const JointState&, const JointState&) = default;
};

}  // namespace foretick

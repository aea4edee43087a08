#pragma once

#include <optional>
#include <string>

#include "foretick/joint.hpp"
#include "math/vec.hpp"

namespace foretick::detail {

/// In the order of `JointKind`.
enum class JointType : std::uint8_t {
  revolute,
  prismatic,
  wheel,
  distance,
  weld,
  drive,
  pulley,
  gear,
};

/// What rarely changes about a joint: checked, with every default resolved. It never changes once
/// it is shared. A field that its type lacks keeps the value given here.
struct JointDefinition {
  /// Whether it is a distance that is held at `length`.
  [[nodiscard]] bool is_rod() const {
    return type == JointType::distance && !has_limits && !has_motor && !has_spring;
  }

  [[nodiscard]] bool can_break() const { return break_force < infinity || break_torque < infinity; }

  /// Whether it has a motor that is told to move, and has the strength to try.
  [[nodiscard]] bool is_driven() const {
    if (type == JointType::drive) {
      return (max_force > 0 && velocity != Vec2{}) || (max_torque > 0 && angular_velocity != 0);
    }
    return has_motor && max_force > 0 && speed != 0;
  }

  JointType type = JointType::revolute;
  bool collide = false;
  bool has_limits = false;
  bool has_motor = false;
  bool has_spring = false;  ///< A drive then pulls toward `target_point`.

  /// From each entity's origin, not its centre of mass, in its own frame. Without `a`, `anchor_a`
  /// is a point of the world.
  Vec2 anchor_a{};
  Vec2 anchor_b{};
  double reference_angle = 0;
  double break_force = infinity;
  double break_torque = infinity;

  double min = -infinity;
  double max = infinity;
  double speed = 0;      ///< Of a motor.
  double max_force = 0;  ///< Of a motor or a drive.
  double hertz = 0;      ///< Above 0 if it has a spring.
  double damping_ratio = 0;
  double target = 0;  ///< The coordinate that a spring pulls toward.

  Vec2 axis{};        ///< Of unit length, in `a`'s frame.
  double length = 0;  ///< Of a distance, or of a pulley's whole rope.
  double ratio = 1;   ///< Of a pulley or a gear.
  Vec2 over_a{};
  Vec2 over_b{};

  // A drive's, in `a`'s frame.
  double max_torque = 0;
  Vec2 velocity{};
  double angular_velocity = 0;
  Vec2 target_point{};

  std::uint64_t digest = 0;

  // As given, so that they can be given back.
  Vec2 given_axis{};
  std::string name{};
  std::uint64_t user_data = 0;
};

}  // namespace foretick::detail

#pragma once

#include <cstdint>

#include "state/joint.hpp"

namespace foretick::detail {

/// How a joint's ends stand to each other. It holds no place in the world, so that a mechanism is
/// solved alike anywhere, and across a seam.
struct Posture {
  Vec2 arm_a{};  ///< From each body's centre of mass to its anchor.
  Vec2 arm_b{};
  Vec2 gap{};        ///< From `a`'s anchor to `b`'s. For a pulley, from `over_b` to `b`'s.
  Vec2 axis{};       ///< Turns with `a`. For a pulley, from `over_a` to `a`'s anchor.
  double angle = 0;  ///< `b`'s less `a`'s and the reference. For a gear, its slip.
  double eye = 0;    ///< A pulley's rope pulls ever less on an anchor that comes nearer than this.
};

/// What the solver's serial passes would else have to fetch a joint's definition for.
struct JointTraits {
  explicit JointTraits(const JointDefinition& joint)
      : is_plain_hinge((joint.type == JointType::revolute || joint.type == JointType::weld) &&
                       !joint.has_spring && !joint.can_break()),
        resists_turning(joint.type == JointType::weld || joint.has_limits || joint.has_motor),
        is_driven(joint.is_driven()) {}

  bool is_plain_hinge;   ///< A hinge or a weld that neither springs nor breaks.
  bool resists_turning;  ///< Of such a one.
  bool is_driven;
};

/// A joint as the tick begins. At least one of its ends is movable.
struct SolverJoint {
  const JointDefinition* definition = nullptr;
  JointStress* stress = nullptr;  ///< Read, and replaced.

  // The world is any body that is immovable and at rest.
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t carrier = 0;

  JointTraits traits;
  Posture posture{};
  double size = 0;  ///< The reach of its smaller movable end.

  /// Written, if it breaks: the share of the tick that had passed. A blow counts as lasting the
  /// whole tick.
  double broke_at = infinity;
};

/// The places in `JointStress::impulses`. Each holds what a whole tick at the last rate would
/// pass, over the two ends' reduced mass.
enum WarmSlot : std::uint8_t {
  warm_first,  ///< Along x, the axis or the rope.
  warm_second,
  warm_angle,
  warm_limit,
  warm_motor,
  warm_none,
};

}  // namespace foretick::detail

#pragma once

// The geometry of joints: the quantities that they govern, and how those change as bodies move.

#include "dynamics/joints/solver_joint.hpp"
#include "dynamics/joints/triple.hpp"
#include "math/pose.hpp"

namespace foretick::detail::mechanics {

enum class Measure : std::uint8_t {
  gap_x,
  gap_y,
  along,  ///< The gap along the axis.
  across,
  distance,
  sideways,  ///< Across the line between the anchors. It has a gradient, and is always 0.
  rope,      ///< Over a pulley.
  angle,
  slip,  ///< Of a gear.
};

constexpr bool is_angular(Measure measure) { return measure >= Measure::angle; }

/// What a measure gains for each unit that an end moves.
struct Gradient {
  Triple a{};
  Triple b{};
  double carrier = 0;  ///< As it turns.
};

/// A body's way through one substep.
struct Stride {
  Stride() = default;
  explicit Stride(Triple way)
      : shift(way.linear()), turn(way.angular), rotation(rotation_of(turn)) {}

  Vec2 shift{};
  double turn = 0;
  Rotation rotation{};
};

[[nodiscard]] Posture moved(const Posture& posture, const JointDefinition& joint, const Stride& a,
                            const Stride& b, const Stride& carrier);

[[nodiscard]] double value_of(Measure measure, const Posture& posture,
                              const JointDefinition& joint);

[[nodiscard]] Gradient gradient_of(Measure measure, const Posture& posture,
                                   const JointDefinition& joint);

}  // namespace foretick::detail::mechanics

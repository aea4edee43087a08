#include "dynamics/joints/measure.hpp"

#include <algorithm>

namespace foretick::detail::mechanics {
namespace {

/// Any direction will do for a line of no length.
Vec2 direction_of(Vec2 line) {
  const double size = length(line);
  return size > 0 ? line / size : Vec2{1, 0};
}

// Were a rope's length exact all the way to its pulley, a load that it drew in would whirl round
// that without bound.
double length_of_rope(Vec2 rope, double eye) {
  const double size = length(rope);
  return size >= eye ? size : (size * size / eye + eye) / 2;
}

Vec2 pull_of_rope(Vec2 rope, double eye) { return rope / std::max(length(rope), eye); }

constexpr Triple push_at(Vec2 arm, Vec2 direction) {
  return triple_of(direction, cross(arm, direction));
}

constexpr Gradient between_anchors(const Posture& posture, Vec2 direction) {
  return {push_at(posture.arm_a, -direction), push_at(posture.arm_b, direction)};
}

/// The direction turns with `a`, which so takes the load where `b`'s anchor is.
constexpr Gradient on_rail(const Posture& posture, Vec2 direction) {
  return {push_at(posture.arm_a + posture.gap, -direction), push_at(posture.arm_b, direction)};
}

}  // namespace

Posture moved(const Posture& posture, const JointDefinition& joint, const Stride& a,
              const Stride& b, const Stride& carrier) {
  Posture next = posture;
  if (joint.type == JointType::gear) {
    next.angle += (b.turn - carrier.turn) - joint.ratio * (a.turn - carrier.turn);
    return next;
  }

  next.arm_a = rotate(a.rotation, posture.arm_a);
  next.arm_b = rotate(b.rotation, posture.arm_b);
  const Vec2 way_a = a.shift + (next.arm_a - posture.arm_a);
  const Vec2 way_b = b.shift + (next.arm_b - posture.arm_b);
  if (joint.type == JointType::pulley) {
    next.axis += way_a;
    next.gap += way_b;
    return next;
  }

  next.gap += way_b - way_a;
  next.axis = rotate(a.rotation, posture.axis);
  next.angle += b.turn - a.turn;
  return next;
}

double value_of(Measure measure, const Posture& posture, const JointDefinition& joint) {
  switch (measure) {
    case Measure::gap_x:
      return posture.gap.x;
    case Measure::gap_y:
      return posture.gap.y;
    case Measure::along:
      return dot(posture.axis, posture.gap);
    case Measure::across:
      return cross(posture.axis, posture.gap);
    case Measure::distance:
      return length(posture.gap);
    case Measure::sideways:
      return 0;
    case Measure::rope:
      return length_of_rope(posture.axis, posture.eye) +
             joint.ratio * length_of_rope(posture.gap, posture.eye);
    case Measure::angle:
    case Measure::slip:
      break;
  }
  return posture.angle;
}

Gradient gradient_of(Measure measure, const Posture& posture, const JointDefinition& joint) {
  switch (measure) {
    case Measure::gap_x:
      return between_anchors(posture, {1, 0});
    case Measure::gap_y:
      return between_anchors(posture, {0, 1});
    case Measure::along:
      return on_rail(posture, posture.axis);
    case Measure::across:
      return on_rail(posture, perpendicular(posture.axis));
    case Measure::distance:
      return between_anchors(posture, direction_of(posture.gap));
    case Measure::sideways:
      return between_anchors(posture, perpendicular(direction_of(posture.gap)));
    case Measure::rope:
      return {push_at(posture.arm_a, pull_of_rope(posture.axis, posture.eye)),
              push_at(posture.arm_b, joint.ratio * pull_of_rope(posture.gap, posture.eye))};
    case Measure::angle:
      return {{0, 0, -1}, {0, 0, 1}};
    case Measure::slip:
      break;
  }
  return {{0, 0, -joint.ratio}, {0, 0, 1}, joint.ratio - 1};
}

}  // namespace foretick::detail::mechanics

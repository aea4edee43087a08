#pragma once

#include "math/pose.hpp"

namespace foretick::detail {

/// A span of seconds, counted from the start of the tick.
struct Interval {
  double from = 0;
  double to = 0;
};

/// Motion under constant acceleration. The centre of mass follows a parabola, and the body turns
/// about it.
struct Segment {
  double start = 0;  ///< The time at which the other fields hold.
  Pose pose{};       ///< Its rotation is `rotation_of(angle)`, except that a disc's may be any.
  double angle = 0;
  Vec2 velocity{};
  double spin = 0;
  Vec2 acceleration{};
  double spin_acceleration = 0;
};

constexpr bool turns(const Segment& segment) {
  return segment.spin != 0 || segment.spin_acceleration != 0;
}

/// How far the centre of mass has moved by `time`.
constexpr Vec2 travel_at(const Segment& segment, double time) {
  const double elapsed = time - segment.start;
  return elapsed * (segment.velocity + (elapsed / 2) * segment.acceleration);
}

constexpr double angle_at(const Segment& segment, double time) {
  const double elapsed = time - segment.start;
  return segment.angle + elapsed * (segment.spin + (elapsed / 2) * segment.spin_acceleration);
}

constexpr Vec2 velocity_at(const Segment& segment, double time) {
  return segment.velocity + (time - segment.start) * segment.acceleration;
}

constexpr double spin_at(const Segment& segment, double time) {
  return segment.spin + (time - segment.start) * segment.spin_acceleration;
}

/// The pose at `time` of a body whose centre of mass is at `centroid` in its own frame.
inline Pose pose_at(const Segment& segment, Vec2 centroid, double time) {
  const Vec2 position = segment.pose.position + travel_at(segment, time);
  if (!turns(segment) || time == segment.start) {
    return {position, segment.pose.rotation};
  }
  const Rotation rotation = rotation_of(angle_at(segment, time));
  const Vec2 swing = rotate(segment.pose.rotation, centroid) - rotate(rotation, centroid);
  return {position + swing, rotation};
}

}  // namespace foretick::detail

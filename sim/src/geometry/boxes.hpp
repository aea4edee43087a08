#pragma once

// How bounding boxes follow shapes that move and turn.

#include <algorithm>
#include <limits>

#include "math/parabola.hpp"
#include "math/segment.hpp"

namespace foretick::detail {

inline constexpr double epsilon = std::numeric_limits<double>::epsilon();
inline constexpr Aabb everywhere{{-infinity, -infinity}, {infinity, infinity}};

/// From 1 to 1.42 times the length, without a square root.
inline double taxicab_length(Vec2 a) { return std::abs(a.x) + std::abs(a.y); }

constexpr Vec2 center_of(const Aabb& box) { return 0.5 * (box.min + box.max); }

constexpr Aabb box_around(Vec2 center, Vec2 half_size) {
  return {center - half_size, center + half_size};
}

/// Contains `box` shifted by any offset in `offsets`.
constexpr Aabb dragged(const Aabb& box, const Aabb& offsets) {
  return {box.min + offsets.min, box.max + offsets.max};
}

/// The half size of the bounds of a turned box.
inline Vec2 turned_half_size(Rotation turn, Vec2 half_size) {
  const double cos = std::abs(turn.cos);
  const double sin = std::abs(turn.sin);
  return {cos * half_size.x + sin * half_size.y, sin * half_size.x + cos * half_size.y};
}

/// Grown by more than the rounding error of the few operations that made it.
inline Aabb padded(const Aabb& box) {
  const Vec2 error =
      4 * epsilon * Vec2{std::max(-box.min.x, box.max.x), std::max(-box.min.y, box.max.y)};
  return {box.min - error, box.max + error};
}

/// Contains a box that is given in the frame of `pose`.
inline Aabb to_world(const Pose& pose, const Aabb& box) {
  return padded(box_around(to_world(pose, center_of(box)),
                           turned_half_size(pose.rotation, 0.5 * (box.max - box.min))));
}

/// `pose` as seen from `frame`.
constexpr Pose to_local(const Pose& frame, const Pose& pose) {
  const Vec2 turn = unrotate(frame.rotation, {pose.rotation.cos, pose.rotation.sin});
  return {to_local(frame, pose.position), {turn.x, turn.y}};
}

/// The distance from `point` to the furthest corner of `box`.
inline double reach_of(const Aabb& box, Vec2 point) {
  return length({std::max(point.x - box.min.x, box.max.x - point.x),
                 std::max(point.y - box.min.y, box.max.y - point.y)});
}

/// How far turning can carry a point during `span`, per unit of its distance from the pivot.
constexpr double swing_of(const Segment& segment, Interval span) {
  const Parabola angle{0, spin_at(segment, span.from), segment.spin_acceleration};
  const double duration = span.to - span.from;
  return std::min(2.0, std::max(highest(angle, duration), -lowest(angle, duration)));
}

}  // namespace foretick::detail

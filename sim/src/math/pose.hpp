#pragma once

#include "math/vec.hpp"

namespace foretick::detail {

struct Rotation {
  double cos = 1;
  double sin = 0;
};

/// The engine's own sine and cosine: the C library's differ from one CPU to the next.
/// Within a few units in the last place for angles up to 1e9, and of unit length for any.
[[nodiscard]] Rotation rotation_of(double angle);

/// The engine's own `atan2`, to a few units in the last place. It is 0 for a zero vector.
[[nodiscard]] double heading_of(Vec2 vector);

constexpr Vec2 rotate(Rotation turn, Vec2 a) {
  return {turn.cos * a.x - turn.sin * a.y, turn.sin * a.x + turn.cos * a.y};
}

constexpr Vec2 unrotate(Rotation turn, Vec2 a) {
  return {turn.cos * a.x + turn.sin * a.y, turn.cos * a.y - turn.sin * a.x};
}

/// Where a shape's origin is, and how the shape is turned about it.
struct Pose {
  Vec2 position{};
  Rotation rotation{};
};

constexpr Vec2 to_world(const Pose& pose, Vec2 local) {
  return pose.position + rotate(pose.rotation, local);
}

constexpr Vec2 to_local(const Pose& pose, Vec2 world) {
  return unrotate(pose.rotation, world - pose.position);
}

}  // namespace foretick::detail

#pragma once

#include <algorithm>

#include "math/aabb.hpp"

namespace foretick::detail {

/// A quantity that changes with constant acceleration, from time 0.
struct Parabola {
  double value = 0;
  double rate = 0;
  double acceleration = 0;
};

constexpr double value_at(const Parabola& curve, double time) {
  return curve.value + time * (curve.rate + (time / 2) * curve.acceleration);
}

/// The least value from time 0 to `duration`.
constexpr double lowest(const Parabola& curve, double duration) {
  if (curve.rate < 0 && curve.rate + duration * curve.acceleration > 0) {
    return curve.value - curve.rate * curve.rate / (2 * curve.acceleration);
  }
  return std::min(curve.value, value_at(curve, duration));
}

constexpr double highest(const Parabola& curve, double duration) {
  return -lowest({-curve.value, -curve.rate, -curve.acceleration}, duration);
}

/// When a curve that is above zero, or rising, falls through zero. Infinite if it never does.
inline double time_of_fall(const Parabola& curve) {
  const double discriminant = curve.rate * curve.rate - 2 * curve.acceleration * curve.value;
  if (discriminant < 0 || (curve.rate >= 0 && curve.acceleration >= 0)) {
    return infinity;
  }

  // Each form of the root is used where it adds numbers of one sign.
  const double root = std::sqrt(discriminant);
  return curve.rate < 0 ? 2 * curve.value / (root - curve.rate)
                        : (root + curve.rate) / -curve.acceleration;
}

/// Contains the path of a point that leaves the origin at time 0, until `duration`.
constexpr Aabb path_bounds(Vec2 velocity, Vec2 acceleration, double duration) {
  const Parabola x{0, velocity.x, acceleration.x};
  const Parabola y{0, velocity.y, acceleration.y};
  return {{lowest(x, duration), lowest(y, duration)}, {highest(x, duration), highest(y, duration)}};
}

}  // namespace foretick::detail

#pragma once

#include "math/vec.hpp"

namespace foretick::detail::mechanics {

/// One number for each way that a body can move: a velocity, an impulse, a mass or a gradient.
struct Triple {
  [[nodiscard]] constexpr Vec2 linear() const { return {x, y}; }

  double x = 0;
  double y = 0;
  double angular = 0;

  friend bool operator==(const Triple&, const Triple&) = default;

  friend constexpr Triple operator+(Triple a, Triple b) {
    return {a.x + b.x, a.y + b.y, a.angular + b.angular};
  }

  friend constexpr Triple operator-(Triple a, Triple b) {
    return {a.x - b.x, a.y - b.y, a.angular - b.angular};
  }

  friend constexpr Triple operator*(double scale, Triple a) {
    return {scale * a.x, scale * a.y, scale * a.angular};
  }

  /// Element by element.
  friend constexpr Triple operator*(Triple a, Triple b) {
    return {a.x * b.x, a.y * b.y, a.angular * b.angular};
  }

  friend constexpr Triple& operator+=(Triple& a, Triple b) { return a = a + b; }
  friend constexpr Triple& operator-=(Triple& a, Triple b) { return a = a - b; }

  friend constexpr double dot(Triple a, Triple b) {
    return a.x * b.x + a.y * b.y + a.angular * b.angular;
  }
};

constexpr Triple triple_of(Vec2 linear, double angular) { return {linear.x, linear.y, angular}; }

}  // namespace foretick::detail::mechanics

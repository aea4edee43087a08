#pragma once

// Arithmetic on `Vec2`. It stands apart, for programs that have their own. In a behaviour it gives
// the same bits everywhere if it is compiled with -ffp-contract=off and without -ffast-math.

#include <cmath>

#include "foretick/types.hpp"

namespace foretick {

[[nodiscard]] constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
[[nodiscard]] constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
[[nodiscard]] constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
[[nodiscard]] constexpr Vec2 operator*(double scale, Vec2 a) { return {scale * a.x, scale * a.y}; }
[[nodiscard]] constexpr Vec2 operator*(Vec2 a, double scale) { return scale * a; }
[[nodiscard]] constexpr Vec2 operator/(Vec2 a, double divisor) {
  return {a.x / divisor, a.y / divisor};
}

constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr Vec2& operator*=(Vec2& a, double scale) { return a = scale * a; }
constexpr Vec2& operator/=(Vec2& a, double divisor) { return a = a / divisor; }

[[nodiscard]] constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }

/// Positive if `b` is turned from `a` as +y is from +x.
[[nodiscard]] constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// A quarter turn, from +x toward +y.
[[nodiscard]] constexpr Vec2 perpendicular(Vec2 a) { return {-a.y, a.x}; }

[[nodiscard]] constexpr double length_squared(Vec2 a) { return dot(a, a); }
[[nodiscard]] inline double length(Vec2 a) { return std::sqrt(length_squared(a)); }
[[nodiscard]] inline double distance(Vec2 a, Vec2 b) { return length(b - a); }

/// Of unit length, or zero if `a` is.
[[nodiscard]] inline Vec2 normalized(Vec2 a) {
  const double size = length(a);
  return size > 0 ? a / size : Vec2{};
}

/// `a` at a `share` of 0, and `b` at 1.
[[nodiscard]] constexpr Vec2 lerp(Vec2 a, Vec2 b, double share) {
  return (1 - share) * a + share * b;
}

}  // namespace foretick

#pragma once

// Vector arithmetic lives here and not beside `Vec2`, so that no copy of it is ever compiled with
// a host program's floating-point flags.

#include <cmath>
#include <limits>

#include "foretick/types.hpp"

namespace foretick::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(double scale, Vec2 a) { return {scale * a.x, scale * a.y}; }
constexpr Vec2 operator/(Vec2 a, double divisor) { return {a.x / divisor, a.y / divisor}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// `a` turned a quarter turn, from +x toward +y.
constexpr Vec2 perpendicular(Vec2 a) { return {-a.y, a.x}; }

constexpr double length_squared(Vec2 a) { return dot(a, a); }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }

}  // namespace foretick::detail

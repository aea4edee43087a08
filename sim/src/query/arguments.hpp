#pragma once

#include "geometry/geometry.hpp"
#include "geometry/shape_pieces.hpp"
#include "math/range_check.hpp"

namespace foretick::detail {

/// Queries may start and end well outside the range that entities keep to.
inline void check_point(std::string_view field, Vec2 point) {
  check_range(field, point, max_shape_size);
}

inline Rotation checked_rotation(double angle) {
  check_range("angle", angle, -max_shape_angle, max_shape_angle);
  return rotation_of(angle);
}

inline Geometry checked_geometry(const Shape& shape) {
  return within_field("shape", [&] { return Geometry(shape); });
}

}  // namespace foretick::detail

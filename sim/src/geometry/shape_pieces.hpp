#pragma once

#include <cstddef>
#include <vector>

#include "foretick/shape.hpp"
#include "geometry/piece.hpp"

namespace foretick::detail {

inline constexpr double min_shape_size = 1e-9;
inline constexpr double max_shape_size = 1e10;
inline constexpr double max_shape_angle = 1e9;
inline constexpr std::size_t max_polygon_points = 4096;
inline constexpr std::size_t max_chain_points = 100'000;
inline constexpr std::size_t max_compound_parts = 4096;
inline constexpr std::size_t max_compound_points = 100'000;  ///< Over its polygons and chains.

/// Each throws Error{invalid_argument}, with a field such as `box.width`, for a size out of range.
void check_size(const Circle& circle);
void check_size(const Box& box);
void check_size(const Radial& radial);
void check_size(const Ellipse& ellipse);

constexpr double radius_of(const Radial& radial) { return (radial.width + radial.height) / 4; }

/// Checks a shape, and cuts it into one or more convex pieces. A mask keeps no list of them.
[[nodiscard]] std::vector<Piece> pieces_of(const Shape& shape);

}  // namespace foretick::detail

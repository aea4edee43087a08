#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "geometry/geometry.hpp"
#include "geometry/piece.hpp"

namespace foretick::detail {

/// One piece of a geometry, moved and turned into place on the stack. It is all that the exact
/// tests see of a shape, so a new kind of shape need only find its pieces and fill one in.
struct Convex {
  enum class Kind : std::uint8_t {
    hull,        ///< Every point within `radius` of the hull of the corners.
    ellipse,     ///< About the only corner.
    half_plane,  ///< Behind the only corner's normal.
  };

  Convex(const Geometry& geometry, std::uint32_t piece, const Pose& pose);
  explicit Convex(Vec2 point) { corners[0] = {point, {}}; }
  Convex(const Convex&) = delete;
  Convex& operator=(const Convex&) = delete;

  [[nodiscard]] std::span<const Corner> all_corners() const { return {corners, count}; }
  [[nodiscard]] std::uint32_t next(std::uint32_t i) const { return i + 1 == count ? 0 : i + 1; }
  [[nodiscard]] std::uint32_t previous(std::uint32_t i) const { return (i == 0 ? count : i) - 1; }

  Kind kind = Kind::hull;
  std::uint32_t number = 0;  ///< What manifolds call the piece.
  std::uint32_t count = 1;
  double radius = 0;
  SemiAxes axes{};

  // The union leaves the corners past `count` unwritten. Clearing them would cost more than a test.
  union {
    Corner corners[max_corners];
  };

 private:
  void set_box(const Pose& pose, Vec2 half_size);
  void set_pixels(const Pose& pose, const PixelGrid& grid, std::uint32_t piece);
  void set_piece(const Pose& pose, const Piece& piece);
};

/// The greatest `dot(direction, corner - origin)` over the corners.
inline double corner_extent(const Convex& piece, Vec2 direction, Vec2 origin = {}) {
  double extent = -infinity;
  for (const Corner& corner : piece.all_corners()) {
    extent = std::max(extent, dot(direction, corner.point - origin));
  }
  return extent;
}

/// The first corner of those that are furthest along `direction`.
inline std::uint32_t furthest_corner(const Convex& piece, Vec2 direction) {
  std::uint32_t furthest = 0;
  double extent = dot(direction, piece.corners[0].point);
  for (std::uint32_t i = 1; i < piece.count; ++i) {
    const double along = dot(direction, piece.corners[i].point);
    furthest = along > extent ? i : furthest;
    extent = std::max(extent, along);
  }
  return furthest;
}

/// The greatest `dot(direction, point)` over the points of a piece.
[[nodiscard]] double extent_along(const Convex& piece, Vec2 direction);

}  // namespace foretick::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "math/aabb.hpp"
#include "math/pose.hpp"

namespace foretick::detail {

/// The most corners of one piece. A convex polygon with more is cut up.
inline constexpr std::size_t max_corners = 32;

struct Corner {
  Vec2 point{};
  Vec2 normal{};  ///< Unit and outward, of the face from this corner to the next.
};

/// An ellipse about the origin, as the vectors from its centre to the ends of its two axes.
struct SemiAxes {
  Vec2 first{};
  Vec2 second{};
};

/// The greatest `dot(direction, point)` over the points of an ellipse.
inline double extent_along(const SemiAxes& axes, Vec2 direction) {
  return length({dot(direction, axes.first), dot(direction, axes.second)});
}

/// The point of an ellipse that is furthest along `direction`.
inline Vec2 furthest_point(const SemiAxes& axes, Vec2 direction) {
  const Vec2 weights{dot(direction, axes.first), dot(direction, axes.second)};
  return (weights.x * axes.first + weights.y * axes.second) / length(weights);
}

/// A convex part of a shape: every point within `radius` of the hull of its corners, or else an
/// ellipse about its only corner.
struct Piece {
  std::vector<Corner> corners{};  ///< They wind from +x toward +y. Two make a line with two faces.
  double radius = 0;
  bool is_ellipse = false;
  SemiAxes axes{};
  std::uint32_t number = 0;  ///< What manifolds call it.
  std::uint16_t part = 0;    ///< Of its compound.

  /// Of the perimeters of all the pieces of its polygon, the share that is not inner edges.
  double outer_share = 1;
};

/// `points` are distinct, and in the order of a piece's corners.
[[nodiscard]] Piece hull_piece(std::span<const Vec2> points, double radius = 0);

[[nodiscard]] Piece ellipse_piece(double width, double height);

/// Takes a piece out of the frame of `pose`.
void move_piece(Piece& piece, const Pose& pose);

/// The tightest box around the piece once it is turned.
[[nodiscard]] Aabb bounds_of(const Piece& piece, Rotation turn = {});

inline bool is_curved(const Piece& piece) { return piece.is_ellipse || piece.radius > 0; }

/// Whether the piece has no area, as those of a chain.
inline bool is_line(const Piece& piece) { return piece.corners.size() == 2 && piece.radius == 0; }

}  // namespace foretick::detail

#pragma once

#include <cstdint>

#include "geometry/convex.hpp"

namespace foretick::detail {

/// A face of one hull, and the face of another that looks at it most squarely. A face is numbered
/// as the corner that it starts from.
struct FacePair {
  std::uint32_t reference = 0;
  std::uint32_t incident = 0;
};

/// The direction along which two convex pieces are furthest apart, or least deep in each other.
struct Separation {
  double distance = 0;      ///< Negative by the depth of an overlap.
  Vec2 normal{};            ///< Unit, from `a` toward `b`.
  bool is_on_face = false;  ///< The normal is that of a flat face.

  // The rest is set only for two hulls, of which one has faces.
  FacePair faces{};  ///< The reference is the face that separates best.
  bool reference_is_b = false;
  bool between_corners = false;  ///< The normal joins these corners and is no face's:
  std::uint32_t reference_corner = 0;
  std::uint32_t incident_corner = 0;
};

/// Only `b` may be a half-plane.
[[nodiscard]] Separation separation_of(const Convex& a, const Convex& b);

/// The same for an ellipse and a hull or another ellipse.
[[nodiscard]] Separation ellipse_separation(const Convex& ellipse, const Convex& other);

/// The face of a hull that looks most squarely against `normal`, of the two beside `corner`.
inline std::uint32_t incident_face(const Convex& hull, std::uint32_t corner, Vec2 normal) {
  const std::uint32_t before = hull.previous(corner);
  const bool before_is_better =
      dot(normal, hull.corners[before].normal) < dot(normal, hull.corners[corner].normal);
  return before_is_better ? before : corner;
}

/// The separation of two discs, the second at `offset` from the first.
inline Separation disc_separation(Vec2 offset, double radii) {
  const double distance = length(offset);
  constexpr double least_with_direction = 1e-150;  // Its square is still a normal number.
  return {distance - radii, distance > least_with_direction ? offset / distance : Vec2{0, 1}};
}

}  // namespace foretick::detail

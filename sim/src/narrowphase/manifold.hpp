#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/geometry.hpp"
#include "state/sieve.hpp"

namespace foretick::detail {

struct ManifoldPoint {
  Vec2 point{};               ///< Midway between the surfaces, relative to `a`'s origin.
  double separation = 0;      ///< Negative where they overlap.
  std::uint32_t feature = 0;  ///< Stays the same from tick to tick while the same parts touch.
};

/// How one convex piece of `a` touches, or nearly touches, one of `b`.
struct Manifold {
  std::uint32_t piece_a = 0;
  std::uint32_t piece_b = 0;
  Vec2 normal{};            ///< Unit, from `a` toward `b`.
  std::uint32_t count = 0;  ///< 1 or 2.
  bool is_on_face = false;  ///< The normal is that of a flat face, and so holds as the two slide.
  std::array<ManifoldPoint, 2> points{};
};

inline const ManifoldPoint& deepest_point_of(const Manifold& manifold) {
  const ManifoldPoint& last = manifold.points[manifold.count - 1];
  return last.separation < manifold.points[0].separation ? last : manifold.points[0];
}

/// Appends a manifold for each pair of pieces that are no more than `margin` apart, in order of
/// (piece_a, piece_b). Points that are further apart than that are left out. Returns a distance
/// that no two pieces are closer than.
double collide(const Placed& a, const Placed& b, double margin, std::vector<Manifold>& manifolds,
               const Sieve& sieve = {});

/// Whether the shapes are more than `tolerance` deep in each other.
[[nodiscard]] bool overlap(const Placed& a, const Placed& b, double tolerance,
                           const Sieve& sieve = {});

}  // namespace foretick::detail

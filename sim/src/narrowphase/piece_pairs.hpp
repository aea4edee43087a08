#pragma once

#include <cstdint>

#include "geometry/boxes.hpp"
#include "geometry/geometry.hpp"

namespace foretick::detail {

struct PiecePair {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
};

/// The poses of two shapes, relative to `a`'s origin so that their place costs no precision.
struct PosePair {
  Pose a{};
  Pose b{};
};

constexpr PosePair relative_poses(const Pose& a, const Pose& b) {
  return {{{}, a.rotation}, {b.position - a.position, b.rotation}};
}

/// Visits, in rising order, the pairs of pieces whose boxes may meet. `a_seen_by_b` takes a box in
/// a's frame, and gives one in b's frame that holds all it may meet; `b_seen_by_a` does the
/// reverse.
template <class SeenByB, class SeenByA, class Visit>
void for_each_piece_pair(const Geometry& a, const Geometry& b, const SeenByB& a_seen_by_b,
                         const SeenByA& b_seen_by_a, const Visit& visit) {
  if (a.is_one_piece() && b.is_one_piece()) {
    visit(PiecePair{});
    return;
  }

  const Aabb region = b.is_half_plane() ? everywhere : b_seen_by_a(b.local_bounds());
  a.for_each_piece(region, [&](std::uint32_t piece_a, const Aabb& box) {
    b.for_each_piece(a_seen_by_b(box), [&](std::uint32_t piece_b, const Aabb& /*box*/) {
      visit(PiecePair{piece_a, piece_b});
    });
  });
}

/// The same for shapes that stand still: the pairs that may be within `margin` of each other.
template <class Visit>
void for_each_near_pair(const Geometry& a, const Geometry& b, const PosePair& poses, double margin,
                        const Visit& visit) {
  const auto seen_by = [margin](const Pose& viewer, const Pose& owner) {
    return [&viewer, &owner, margin](const Aabb& box) {
      return inflated(to_world(to_local(viewer, owner), box), std::max(margin, 0.0));
    };
  };
  for_each_piece_pair(a, b, seen_by(poses.b, poses.a), seen_by(poses.a, poses.b), visit);
}

}  // namespace foretick::detail

#pragma once

#include <cstddef>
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

/// In a's frame, all that is within `margin` of the half-plane `b`.
inline Region near_half_plane(const Geometry& a, const Geometry& b, const PosePair& poses,
                              double margin) {
  const double rounding =
      16 * epsilon * (taxicab_length(poses.b.position) + reach_of(a.local_bounds(), {}));
  const double height = dot(b.plane_normal(), poses.b.position) + margin + rounding;
  return {everywhere, unrotate(poses.a.rotation, b.plane_normal()), {-infinity, height}};
}

/// For one test of two shapes, whose cost is otherwise the product of their sizes.
inline constexpr std::size_t max_piece_pairs = 1'000'000;

/// Throws Error{limit_exceeded}.
[[noreturn]] void refuse_piece_pairs();

/// Visits, in rising order, the pairs of pieces whose boxes may meet. `b_seen_by_a` gives a region
/// of a's frame that holds all that `b` may meet. `a_seen_by_b` does the reverse for one box.
template <class SeenByB, class SeenByA, class Visit>
void for_each_piece_pair(const Geometry& a, const Geometry& b, const SeenByB& a_seen_by_b,
                         const SeenByA& b_seen_by_a, const Visit& visit) {
  if (a.is_one_piece() && b.is_one_piece()) {
    visit(PiecePair{});
    return;
  }

  std::size_t visits = 0;
  a.for_each_piece(b_seen_by_a(), [&](std::uint32_t piece_a, const Aabb& box) {
    b.for_each_piece(a_seen_by_b(box), [&](std::uint32_t piece_b, const Aabb& /*box*/) {
      if (++visits > max_piece_pairs) {
        refuse_piece_pairs();
      }
      visit(PiecePair{piece_a, piece_b});
    });
  });
}

/// The same for shapes that stand still: the pairs that may be within `margin` of each other.
template <class Visit>
void for_each_near_pair(const Geometry& a, const Geometry& b, const PosePair& poses, double margin,
                        const Visit& visit) {
  const double reach = std::max(margin, 0.0);
  const auto view = [&](const Pose& viewer, const Pose& owner, const Aabb& box) {
    return Region(inflated(to_world(to_local(viewer, owner), box), reach));
  };
  const auto a_seen_by_b = [&](const Aabb& box) { return view(poses.b, poses.a, box); };
  const auto b_seen_by_a = [&] {
    return b.is_half_plane() ? near_half_plane(a, b, poses, reach)
                             : view(poses.a, poses.b, b.local_bounds());
  };
  for_each_piece_pair(a, b, a_seen_by_b, b_seen_by_a, visit);
}

}  // namespace foretick::detail

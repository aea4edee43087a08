#include "narrowphase/manifold.hpp"

#include "narrowphase/contact_points.hpp"
#include "narrowphase/mask_overlap.hpp"
#include "narrowphase/piece_pairs.hpp"

namespace foretick::detail {
namespace {

bool are_discs(const Placed& a, const Placed& b) {
  return a.geometry->measures().is_disc && b.geometry->measures().is_disc;
}

/// The greatest distance between the centroids at which the shapes can touch.
double reach_of(const Placed& a, const Placed& b) {
  return a.geometry->measures().reach + b.geometry->measures().reach;
}

void collide_discs(const Placed& a, const Placed& b, double margin,
                   std::vector<Manifold>& manifolds) {
  const Separation separation = disc_separation(b.pose.position - a.pose.position, reach_of(a, b));
  if (separation.distance <= margin) {
    const Vec2 surface = a.geometry->measures().reach * separation.normal;
    manifolds.push_back(one_point_manifold(surface, separation));
  }
}

void collide_pieces(const Placed& a, const Placed& b, double margin,
                    std::vector<Manifold>& manifolds) {
  const PosePair poses = relative_poses(a.pose, b.pose);
  for_each_near_pair(*a.geometry, *b.geometry, poses, margin, [&](PiecePair pair) {
    const Convex piece_a(*a.geometry, pair.a, poses.a);
    const Convex piece_b(*b.geometry, pair.b, poses.b);
    Separation separation = separation_of(piece_a, piece_b);
    if (separation.distance > margin) {
      return;
    }

    steady_reference(piece_a, piece_b, separation);
    manifolds.push_back(manifold_of(piece_a, piece_b, separation, margin));
  });
}

}  // namespace

void collide(const Placed& a, const Placed& b, double margin, std::vector<Manifold>& manifolds) {
  if (are_discs(a, b)) {
    collide_discs(a, b, margin, manifolds);
  } else {
    collide_pieces(a, b, margin, manifolds);
  }
}

bool overlap(const Placed& a, const Placed& b, double tolerance) {
  const PosePair poses = relative_poses(a.pose, b.pose);
  if (are_discs(a, b)) {
    return length(poses.b.position) - reach_of(a, b) < -tolerance;
  }
  if (are_aligned_masks(a, b)) {
    return aligned_masks_overlap(a, b, tolerance);
  }

  const Geometry& first = a.geometry->seamless_for(*b.geometry);
  const Geometry& second = b.geometry->seamless_for(*a.geometry);
  const auto is_deep = [&](PiecePair pair) {
    const Convex piece_a(first, pair.a, poses.a);
    const Convex piece_b(second, pair.b, poses.b);
    return separation_of(piece_a, piece_b).distance < -tolerance;
  };

  bool found = false;
  for_each_near_pair(first, second, poses, -tolerance,
                     [&](PiecePair pair) { found = found || is_deep(pair); });
  return found;
}

}  // namespace foretick::detail

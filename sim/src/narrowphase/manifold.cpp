#include "narrowphase/manifold.hpp"

#include "narrowphase/contact_points.hpp"
#include "narrowphase/mask_overlap.hpp"
#include "narrowphase/piece_pairs.hpp"

namespace foretick::detail {
namespace {

bool are_discs(const Placed& a, const Placed& b) {
  return a.geometry->measures().is_disc && b.geometry->measures().is_disc;
}

bool are_disc_and_box(const Placed& disc, const Placed& box) {
  return disc.geometry->measures().is_disc && box.geometry->box_size() != nullptr;
}

/// The greatest distance between the centroids at which the shapes can touch.
double reach_of(const Placed& a, const Placed& b) {
  return a.geometry->measures().reach + b.geometry->measures().reach;
}

/// Writes the fields in place. To copy a manifold that was just built stalls the processor.
void append_point(Vec2 surface, const Separation& separation, std::vector<Manifold>& manifolds) {
  new (&manifolds.emplace_back()) Manifold(one_point_manifold(surface, separation));
}

double collide_discs(const Placed& a, const Placed& b, double margin,
                     std::vector<Manifold>& manifolds) {
  const Separation separation = disc_separation(b.pose.position - a.pose.position, reach_of(a, b));
  if (separation.distance <= margin) {
    const Vec2 surface = a.geometry->measures().reach * separation.normal;
    append_point(surface, separation, manifolds);
  }
  return separation.distance;
}

/// From a box toward the centre of a disc, which is at `offset` from the box's own.
Separation box_separation(const Placed& box, Vec2 offset, double radius) {
  const Vec2 centre = unrotate(box.pose.rotation, offset);
  const Vec2 beyond =
      Vec2{std::abs(centre.x), std::abs(centre.y)} - 0.5 * *box.geometry->box_size();

  Separation separation{std::max(beyond.x, beyond.y), beyond.x > beyond.y ? Vec2{1, 0} : Vec2{0, 1},
                        true};
  if (std::min(beyond.x, beyond.y) > 0) {
    separation = disc_separation(beyond, 0);
  }
  const Vec2 normal{std::copysign(separation.normal.x, centre.x),
                    std::copysign(separation.normal.y, centre.y)};
  return {separation.distance - radius, rotate(box.pose.rotation, normal), separation.is_on_face};
}

double collide_disc_and_box(const Placed& a, const Placed& b, double margin,
                            std::vector<Manifold>& manifolds) {
  const bool a_is_disc = a.geometry->measures().is_disc;
  const Vec2 offset = b.pose.position - a.pose.position;
  const double radius = (a_is_disc ? a : b).geometry->measures().reach;
  const double sign = a_is_disc ? -1 : 1;

  Separation separation = box_separation(a_is_disc ? b : a, sign * offset, radius);
  if (separation.distance <= margin) {
    separation.normal = sign * separation.normal;
    const Vec2 surface = a_is_disc ? radius * separation.normal
                                   : offset - (radius + separation.distance) * separation.normal;
    append_point(surface, separation, manifolds);
  }
  return separation.distance;
}

double collide_pieces(const Placed& a, const Placed& b, double margin,
                      std::vector<Manifold>& manifolds, const Sieve& sieve) {
  const PosePair poses = relative_poses(a.pose, b.pose);
  double least = a.geometry->is_one_piece() && b.geometry->is_one_piece() ? infinity : margin;
  for_each_near_pair(*a.geometry, *b.geometry, poses, margin, [&](PiecePair pair) {
    if (!sieve.passes(*a.geometry, pair.a, *b.geometry, pair.b)) {
      return;
    }

    const Convex piece_a(*a.geometry, pair.a, poses.a);
    const Convex piece_b(*b.geometry, pair.b, poses.b);
    Separation separation = separation_of(piece_a, piece_b);
    least = std::min(least, separation.distance);
    if (separation.distance > margin) {
      return;
    }

    steady_reference(piece_a, piece_b, separation);
    new (&manifolds.emplace_back()) Manifold(manifold_of(piece_a, piece_b, separation, margin));
  });
  return least;
}

}  // namespace

double collide(const Placed& a, const Placed& b, double margin, std::vector<Manifold>& manifolds,
               const Sieve& sieve) {
  if (are_discs(a, b)) {
    return collide_discs(a, b, margin, manifolds);
  }
  if (are_disc_and_box(a, b) || are_disc_and_box(b, a)) {
    return collide_disc_and_box(a, b, margin, manifolds);
  }
  return collide_pieces(a, b, margin, manifolds, sieve);
}

bool overlap(const Placed& a, const Placed& b, double tolerance, const Sieve& sieve) {
  const PosePair poses = relative_poses(a.pose, b.pose);
  if (are_discs(a, b)) {
    return length(poses.b.position) - reach_of(a, b) < -tolerance;
  }
  if (are_aligned_masks(a, b)) {
    return aligned_masks_overlap(a, b, tolerance);
  }

  const Geometry& first = a.geometry->covered_for(*b.geometry);
  const Geometry& second = b.geometry->covered_for(*a.geometry);
  const auto is_deep = [&](PiecePair pair) {
    const Convex piece_a(first, pair.a, poses.a);
    const Convex piece_b(second, pair.b, poses.b);
    return separation_of(piece_a, piece_b).distance < -tolerance;
  };

  bool found = false;
  for_each_near_pair(first, second, poses, -tolerance, [&](PiecePair pair) {
    found = found || (sieve.passes(first, pair.a, second, pair.b) && is_deep(pair));
  });
  return found;
}

}  // namespace foretick::detail

#include "narrowphase/separation.hpp"

namespace foretick::detail {
namespace {

struct BestFace {
  double distance = -infinity;  ///< Between the hulls of the corners, without their radii.
  std::uint32_t face = 0;
};

/// The face of `hull` that the corners of `other` are furthest in front of.
[[gnu::always_inline]] inline BestFace best_face(std::span<const Corner> hull,
                                                 std::span<const Corner> other) {
  BestFace best;
  for (std::uint32_t i = 0; i < hull.size(); ++i) {
    double extent = -infinity;
    for (const Corner& corner : other) {
      extent = std::max(extent, dot(-hull[i].normal, corner.point - hull[i].point));
    }
    best.face = -extent > best.distance ? i : best.face;
    best.distance = std::max(best.distance, -extent);
  }
  return best;
}

[[gnu::always_inline]] inline BestFace best_face(const Convex& hull, const Convex& other) {
  if (hull.count == 1) {
    return {};
  }
  // For boxes and discs, the commonest, fixed counts let the loops be unrolled.
  if (hull.count == 4 && other.count == 1) {
    return best_face({hull.corners, 4}, {other.corners, 1});
  }
  if (hull.count == 4 && other.count == 4) {
    return best_face({hull.corners, 4}, {other.corners, 4});
  }
  return best_face(hull.all_corners(), other.all_corners());
}

/// Hulls that are apart may be closest at an end of the reference face and a corner beyond it.
/// The line between those two is tried like any other axis, so rounding cannot make it a bad one.
void try_corners(const Convex& reference, const Convex& incident, Vec2 deepest, Separation& best) {
  const std::uint32_t start = best.faces.reference;
  const std::uint32_t end = reference.next(start);
  const Vec2 along = perpendicular(best.normal);
  const bool is_before = dot(along, deepest - reference.corners[start].point) < 0;
  if (!is_before && dot(along, deepest - reference.corners[end].point) <= 0) {
    return;
  }

  const std::uint32_t own = is_before ? start : end;
  const Vec2 origin = reference.corners[own].point;
  const auto offset_of = [&](std::uint32_t i) { return incident.corners[i].point - origin; };
  const std::uint32_t first = best.faces.incident;
  const std::uint32_t second = incident.next(first);
  const std::uint32_t other =
      length_squared(offset_of(first)) <= length_squared(offset_of(second)) ? first : second;

  const Vec2 normal = disc_separation(offset_of(other), 0).normal;
  const double distance =
      -corner_extent(incident, -normal, origin) - corner_extent(reference, normal, origin);
  if (distance > best.distance) {
    best.distance = distance;
    best.normal = normal;
    best.is_on_face = false;
    best.between_corners = true;
    best.reference_corner = own;
    best.incident_corner = other;
  }
}

Separation hull_separation(const Convex& a, const Convex& b) {
  const BestFace of_a = best_face(a, b);
  const BestFace of_b = best_face(b, a);
  const bool reference_is_b = of_b.distance > of_a.distance;
  const Convex& reference = reference_is_b ? b : a;
  const Convex& incident = reference_is_b ? a : b;
  const BestFace& face = reference_is_b ? of_b : of_a;

  const Vec2 normal = reference.corners[face.face].normal;
  const std::uint32_t deepest = furthest_corner(incident, -normal);
  Separation best{.distance = face.distance,
                  .normal = normal,
                  .is_on_face = true,
                  .faces = {face.face, incident_face(incident, deepest, normal)},
                  .reference_is_b = reference_is_b};

  // No face separates two lines that lie end to end.
  if (best.distance > 0 || (a.count <= 2 && b.count <= 2)) {
    try_corners(reference, incident, incident.corners[deepest].point, best);
  }

  best.distance -= a.radius + b.radius;
  best.normal = reference_is_b ? -best.normal : best.normal;
  return best;
}

}  // namespace

Separation separation_of(const Convex& a, const Convex& b) {
  if (b.kind == Convex::Kind::half_plane) {
    const Vec2 normal = -b.corners[0].normal;
    return {dot(normal, b.corners[0].point) - extent_along(a, normal), normal, true};
  }
  if (a.kind == Convex::Kind::ellipse) {
    return ellipse_separation(a, b);
  }
  if (b.kind == Convex::Kind::ellipse) {
    const Separation reversed = ellipse_separation(b, a);
    return {reversed.distance, -reversed.normal};
  }
  if (a.count == 1 && b.count == 1) {
    return disc_separation(b.corners[0].point - a.corners[0].point, a.radius + b.radius);
  }
  return hull_separation(a, b);
}

}  // namespace foretick::detail

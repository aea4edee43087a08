#include "narrowphase/contact_points.hpp"

namespace foretick::detail {
namespace {

/// The sine of the angle within which two faces lie flat on each other.
constexpr double flat_angle = 1e-3;

/// A face that is this close to upright on another has only its lower end on it.
constexpr double upright_angle = 1e-3;

/// A face, with the corners at its two ends.
struct Face {
  Face(const Convex& hull, std::uint32_t index)
      : first(index),
        second(hull.next(index)),
        from(hull.corners[first].point),
        to(hull.corners[second].point),
        normal(hull.corners[first].normal),
        radius(hull.radius) {}

  std::uint32_t first;
  std::uint32_t second;
  Vec2 from;
  Vec2 to;
  Vec2 normal;
  double radius;
};

/// Whether some stretch of `incident` lies over `reference`. The two run opposite ways.
bool lies_over(const Face& reference, const Face& incident) {
  const Vec2 along = perpendicular(reference.normal);
  return dot(reference.normal, incident.normal) < -upright_angle &&
         dot(along, incident.from - reference.from) > 0 &&
         dot(along, incident.to - reference.to) < 0;
}

/// Finds the points of two hulls that both have faces.
class FaceContact {
 public:
  FaceContact(const Convex& a, const Convex& b, const Separation& separation)
      : separation_(separation),
        reference_(separation.reference_is_b ? b : a, separation.faces.reference),
        incident_(separation.reference_is_b ? a : b, separation.faces.incident) {}

  [[nodiscard]] Manifold manifold() const {
    if (!lies_over(reference_, incident_)) {
      return {.normal = separation_.normal, .count = 1, .points = {deepest_point()}};
    }

    Manifold manifold{.normal = separation_.normal, .count = 2};
    manifold.points = {clipped_end(true), clipped_end(false)};
    if (separation_.between_corners) {
      manifold.points[separation_.reference_corner == reference_.first ? 0 : 1] = deepest_point();
    }
    return manifold;
  }

 private:
  /// Named for the nearest corner of each hull, so that neither clipping nor a change of the
  /// reference renames a point.
  [[nodiscard]] std::uint32_t feature(std::uint32_t reference, std::uint32_t incident) const {
    return separation_.reference_is_b ? incident << 8U | reference : reference << 8U | incident;
  }

  /// The contact under `core`, a point of the incident face that is `height` above the reference.
  [[nodiscard]] ManifoldPoint point_under(Vec2 core, Vec2 normal, double height,
                                          std::uint32_t name) const {
    const double gap = height - (reference_.radius + incident_.radius);
    return {core - (incident_.radius + gap / 2) * normal, gap, name};
  }

  [[nodiscard]] ManifoldPoint deepest_point() const {
    const Vec2 normal = separation_.reference_is_b ? -separation_.normal : separation_.normal;
    const bool is_first = separation_.between_corners
                              ? separation_.incident_corner == incident_.first
                              : dot(normal, incident_.to - incident_.from) >= 0;
    const Vec2 core = is_first ? incident_.from : incident_.to;
    const std::uint32_t name = is_first ? feature(reference_.second, incident_.first)
                                        : feature(reference_.first, incident_.second);
    const double gap = separation_.distance;
    return {core - (incident_.radius + gap / 2) * normal, gap, name};
  }

  /// One end of the stretch that the faces share. It is found from whichever corner ends the
  /// stretch, and never by interpolation, which would lose precision along a very long face.
  [[nodiscard]] ManifoldPoint clipped_end(bool at_start) const {
    const Vec2 normal = reference_.normal;
    const Vec2 own = at_start ? reference_.from : reference_.to;
    const Vec2 other = at_start ? incident_.to : incident_.from;
    const std::uint32_t name = at_start ? feature(reference_.first, incident_.second)
                                        : feature(reference_.second, incident_.first);

    const double along = cross(normal, other - own);
    if (at_start ? along >= 0 : along <= 0) {
      return point_under(other, normal, dot(normal, other - own), name);
    }
    const double height = dot(incident_.normal, other - own) / dot(incident_.normal, normal);
    return point_under(own + height * normal, normal, height, name);
  }

  const Separation& separation_;
  Face reference_;
  Face incident_;
};

Manifold half_plane_manifold(const Convex& hull, const Convex& plane, Vec2 normal) {
  const auto point_at = [&](std::uint32_t corner) {
    const Vec2 core = hull.corners[corner].point;
    const double gap = dot(normal, plane.corners[0].point - core) - hull.radius;
    return ManifoldPoint{core + (hull.radius + gap / 2) * normal, gap, corner};
  };
  const std::uint32_t face = incident_face(hull, furthest_corner(hull, normal), -normal);
  return {.normal = normal, .count = 2, .points = {point_at(face), point_at(hull.next(face))}};
}

Manifold within(double margin, Manifold manifold) {
  auto& [first, second] = manifold.points;
  if (manifold.count == 2 && std::max(first.separation, second.separation) > margin) {
    first = second.separation < first.separation ? second : first;
    second = {};
    manifold.count = 1;
  }
  return manifold;
}

/// The point of a disc or an ellipse that is furthest along the unit `direction`.
Vec2 leading_point(const Convex& round, Vec2 direction) {
  const bool is_ellipse = round.kind == Convex::Kind::ellipse;
  return round.corners[0].point +
         (is_ellipse ? furthest_point(round.axes, direction) : round.radius * direction);
}

Manifold points_of(const Convex& a, const Convex& b, const Separation& separation, double margin) {
  const Vec2 normal = separation.normal;
  if (a.count == 1) {
    return one_point_manifold(leading_point(a, normal), separation);
  }
  if (b.kind == Convex::Kind::half_plane) {
    return within(margin, half_plane_manifold(a, b, normal));
  }
  if (b.count == 1) {
    return one_point_manifold(leading_point(b, -normal) - separation.distance * normal, separation);
  }
  return within(margin, FaceContact(a, b, separation).manifold());
}

}  // namespace

Manifold manifold_of(const Convex& a, const Convex& b, const Separation& separation,
                     double margin) {
  Manifold manifold = points_of(a, b, separation, margin);
  manifold.is_on_face = separation.is_on_face;
  manifold.piece_a = a.number;
  manifold.piece_b = b.number;
  return manifold;
}

void steady_reference(const Convex& a, const Convex& b, Separation& separation) {
  if (a.count == 1 || b.count == 1) {
    return;
  }
  const Face reference(separation.reference_is_b ? b : a, separation.faces.reference);
  const Face incident(separation.reference_is_b ? a : b, separation.faces.incident);
  if (std::abs(cross(reference.normal, incident.normal)) > flat_angle ||
      !lies_over(reference, incident)) {
    return;
  }

  // Equal faces must not be told apart by rounding, so b's has to be clearly the longer.
  constexpr double clearly = 1.001;
  const Face& of_a = separation.reference_is_b ? incident : reference;
  const Face& of_b = separation.reference_is_b ? reference : incident;
  const bool use_b =
      length_squared(of_b.to - of_b.from) > clearly * length_squared(of_a.to - of_a.from);
  const Face& chosen = use_b ? of_b : of_a;
  const Face& other = use_b ? of_a : of_b;
  if (lies_over(chosen, other)) {
    separation = {.distance = separation.distance,
                  .normal = use_b ? -chosen.normal : chosen.normal,
                  .is_on_face = true,
                  .faces = {chosen.first, other.first},
                  .reference_is_b = use_b};
  }
}

}  // namespace foretick::detail

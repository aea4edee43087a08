#include "narrowphase/ray.hpp"

namespace foretick::detail {
namespace {

std::optional<RayEntry> disc_entry(Vec2 direction, Vec2 center, double radius) {
  const double aside = cross(direction, center);
  if (std::abs(aside) > radius) {
    return std::nullopt;
  }

  const double half_chord = std::sqrt((radius - aside) * (radius + aside));
  const Vec2 outward = -half_chord * direction - aside * perpendicular(direction);
  return RayEntry{dot(direction, center) - half_chord, radius > 0 ? outward / radius : -direction};
}

std::optional<RayEntry> face_entry(Vec2 direction, Vec2 from, Vec2 to, Vec2 normal) {
  // Which side of the ray a corner is on decides for both of its faces, so no rounding opens a gap.
  const double from_side = cross(direction, from);
  const double to_side = cross(direction, to);
  if (from_side < 0 || to_side > 0 || from_side == to_side) {
    return std::nullopt;
  }

  const double near = std::min(dot(direction, from), dot(direction, to));
  const double far = std::max(dot(direction, from), dot(direction, to));
  const double facing = dot(normal, direction);
  return RayEntry{facing < 0 ? std::clamp(dot(normal, from) / facing, near, far) : near, normal};
}

std::optional<RayEntry> hull_entry(Vec2 direction, const Convex& hull) {
  std::optional<RayEntry> first;
  const auto keep_first = [&](const std::optional<RayEntry>& entry) {
    if (entry && (!first || entry->distance < first->distance)) {
      first = entry;
    }
  };

  for (std::uint32_t i = 0; i < hull.count; ++i) {
    const Corner& face = hull.corners[i];
    const Vec2 rim = hull.radius * face.normal;
    keep_first(face_entry(direction, face.point + rim, hull.corners[hull.next(i)].point + rim,
                          face.normal));
  }

  // A sharp corner matters only to a ray that runs along a line, and so meets no face.
  if (hull.radius > 0 || !first) {
    for (const Corner& corner : hull.all_corners()) {
      keep_first(disc_entry(direction, corner.point, hull.radius));
    }
  }
  return first;
}

/// Squeezes the plane until the ellipse is a unit disc.
std::optional<RayEntry> ellipse_entry(Vec2 direction, const Convex& ellipse) {
  const Vec2 first = ellipse.axes.first / length_squared(ellipse.axes.first);
  const Vec2 second = ellipse.axes.second / length_squared(ellipse.axes.second);
  const auto squeezed = [&](Vec2 a) { return Vec2{dot(first, a), dot(second, a)}; };

  const double scale = length(squeezed(direction));
  const auto entry = disc_entry(squeezed(direction) / scale, squeezed(ellipse.corners[0].point), 1);
  if (!entry) {
    return std::nullopt;
  }
  const Vec2 outward = entry->normal.x * first + entry->normal.y * second;
  return RayEntry{entry->distance / scale, outward / length(outward)};
}

}  // namespace

std::optional<RayEntry> line_entry(Vec2 direction, const Convex& piece) {
  return piece.kind == Convex::Kind::ellipse ? ellipse_entry(direction, piece)
                                             : hull_entry(direction, piece);
}

std::optional<RayEntry> ray_entry(Vec2 direction, const Convex& piece) {
  const auto entry = line_entry(direction, piece);
  return entry && entry->distance >= 0 ? entry : std::nullopt;
}

}  // namespace foretick::detail

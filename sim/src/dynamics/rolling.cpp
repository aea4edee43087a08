#include "dynamics/rolling.hpp"

#include "geometry/convex.hpp"

namespace foretick::detail {
namespace {

/// Of a piece, where it faces `outward`; 0 for a sharp corner.
double radius_of_curvature(const Party& party, std::uint32_t piece, Vec2 outward) {
  const Convex convex(party.profile->geometry, piece, {{}, party.leg.segment.pose.rotation});
  if (convex.kind != Convex::Kind::ellipse) {
    return convex.radius;
  }
  const double extent = extent_along(convex.axes, outward);
  const double axes_product = cross(convex.axes.first, convex.axes.second);
  return axes_product * axes_product / (extent * extent * extent);
}

/// How the point moves relative to the centre of mass, as the body turns by `angle`.
Vec2 rolling_shift(const Party& party, std::uint32_t piece, Vec2 arm, Vec2 outward, double angle) {
  if (!is_pushable(party) || party.profile->measures().is_disc || angle == 0) {
    return {};
  }
  const double radius = radius_of_curvature(party, piece, outward);
  if (radius == 0) {
    return {};
  }
  // The curvature holds only nearby.
  const double furthest = party.profile->measures().thickness / 4;
  const double shift = std::clamp(angle * (dot(arm, outward) - radius), -furthest, furthest);
  return shift * perpendicular(outward);
}

}  // namespace

void lead_rolling_point(const Party& a, const Party& b, const Manifold& manifold, double dt,
                        SolverContact& contact) {
  if (manifold.count != 1) {
    return;
  }
  SolverPoint& point = contact.points[0];
  const Vec2 shift =
      rolling_shift(a, manifold.piece_a, point.arm_a, manifold.normal, a.leg.segment.spin * dt) +
      rolling_shift(b, manifold.piece_b, point.arm_b, -manifold.normal, b.leg.segment.spin * dt);
  point.arm_a += shift;
  point.arm_b += shift;
}

}  // namespace foretick::detail

#include "dynamics/contacts/rolling.hpp"

#include "geometry/convex.hpp"

namespace foretick::detail {
namespace {

/// Of a piece, where it faces `outward`; 0 for a sharp corner.
double radius_of_curvature(const MovingBody& moving, std::uint32_t piece, Vec2 outward) {
  const Convex convex(moving.profile->geometry, piece, {{}, moving.leg.segment.pose.rotation});
  if (convex.kind != Convex::Kind::ellipse) {
    return convex.radius;
  }
  const double extent = extent_along(convex.axes, outward);
  const double axes_product = cross(convex.axes.first, convex.axes.second);
  return axes_product * axes_product / (extent * extent * extent);
}

/// How the point moves relative to the centre of mass, as the body turns by `angle`.
Vec2 rolling_shift(const MovingBody& moving, std::uint32_t piece, Vec2 arm, Vec2 outward,
                   double angle) {
  if (!is_pushable(moving) || moving.profile->measures().is_disc || angle == 0) {
    return {};
  }
  const double radius = radius_of_curvature(moving, piece, outward);
  if (radius == 0) {
    return {};
  }
  // The curvature holds only nearby.
  const double furthest = moving.profile->measures().thickness / 4;
  const double shift = std::clamp(angle * (dot(arm, outward) - radius), -furthest, furthest);
  return shift * perpendicular(outward);
}

}  // namespace

void lead_rolling_point(const MovingBody& a, const MovingBody& b, const Manifold& manifold,
                        double dt, SolverContact& contact) {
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

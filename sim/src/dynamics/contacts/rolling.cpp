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

/// How the point moves relative to the centre of mass, as the body turns for `duration`.
Vec2 rolling_shift(const MovingBody& moving, std::uint32_t piece, Vec2 arm, Vec2 outward,
                   double duration) {
  if (!has_rolling_curve(moving)) {
    return {};
  }
  const double radius = radius_of_curvature(moving, piece, outward);
  if (radius == 0) {
    return {};
  }
  // The curvature holds only nearby.
  const double furthest = moving.profile->measures().thickness / 4;
  const double angle = moving.leg.segment.spin * duration;
  const double shift = std::clamp(angle * (dot(arm, outward) - radius), -furthest, furthest);
  return shift * perpendicular(outward);
}

}  // namespace

double rolling_lead(const PairFrame& frame, const Manifold& manifold, double dt) {
  const Vec2 point = manifold.points[0].point;
  const Vec2 shift =
      rolling_shift(frame.a(), manifold.piece_a, frame.arm_a(point), manifold.normal, dt) +
      rolling_shift(frame.b(), manifold.piece_b, frame.arm_b(point), -manifold.normal, dt);
  return cross(shift, manifold.normal);
}

// A moment M slows a body that rolls on a radius r by M / (m r + I / r).
double rolling_arm(const MovingBody& a, const MovingBody& b, const Constraint& constraint,
                   double resistance) {
  const auto arm_of = [](const Profile& profile, double lever) {
    if (profile.inverse_inertia == 0 || !profile.measures().is_curved) {
      return infinity;
    }
    const double gyration_squared = profile.measures().gyration_squared;
    const double radius = std::max(std::abs(lever), std::sqrt(gyration_squared));
    return radius + gyration_squared / radius;
  };

  const double arm = std::min(arm_of(*a.profile, constraint.tangent.lever_a),
                              arm_of(*b.profile, constraint.tangent.lever_b));
  return arm < infinity ? resistance * arm : 0;
}

// Sliding a way s opens the gap by s^2 / 2r. A straight path may at most be a tangent to that.
double leeway_at_corner(const PairFrame& frame, const Manifold& manifold, double duration) {
  const double gap = std::max(manifold.points[0].separation, 0.0);
  const MovingBody& disc = frame.a().profile->measures().is_disc ? frame.a() : frame.b();
  const double radius = disc.profile->measures().reach + gap;
  const double way = std::abs(cross(manifold.normal, disc.leg.segment.velocity)) * duration;
  const double opening = way * way / (2 * radius);
  return opening < gap ? opening : 2 * std::sqrt(gap * opening) - gap;
}

}  // namespace foretick::detail

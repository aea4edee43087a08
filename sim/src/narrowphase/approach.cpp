// Conservative advancement. The gap along any axis is a lower bound on the distance, so it is safe
// to advance until that gap could have closed. The axis is the present normal, carried along by one
// of the shapes: then only the other's corners move along it, each above a known parabola.

#include <numbers>

#include "narrowphase/advancement.hpp"

namespace foretick::detail {
namespace {

/// One piece at one time, with the motion of its shape.
struct Side : BodyMotion {
  Side(const BodyMotion& motion, const Convex& convex) : BodyMotion(motion), piece(convex) {}

  const Convex& piece;
};

/// Stays below the progress of the other's centroid along the carrier's axis, for `duration`.
Parabola centroid_bound(const Side& carrier, const Side& other, Vec2 axis, double duration) {
  return {0,
          dot(axis, other.velocity - carrier.velocity) +
              carrier.spin * cross(axis, other.center - carrier.center),
          dot(axis, other.acceleration - carrier.acceleration) -
              apparent_acceleration(carrier, other, duration)};
}

double time_above_zero(const Parabola& bound, double duration) {
  return lowest(bound, duration) > 0 ? infinity : time_of_fall(bound);
}

/// How long the gap along `axis`, which points from the carrier, takes at least to lose `room`.
/// Infinite if that is longer than `duration`.
double safe_step(const Side& carrier, const Side& other, Vec2 axis, double room, double duration) {
  const Parabola centroid = centroid_bound(carrier, other, axis, duration);
  const double spin = other.spin - carrier.spin;
  const double swing =
      turning_acceleration(spin, other.spin_acceleration - carrier.spin_acceleration, duration);
  const Convex& piece = other.piece;
  if (swing == 0) {
    return time_above_zero({room, centroid.rate, centroid.acceleration}, duration);
  }

  if (piece.kind == Convex::Kind::ellipse) {
    // The square of an ellipse's extent is a sinusoid of its angle, and a root is below its
    // tangent.
    const Vec2 arm = piece.corners[0].point - other.center;
    const double stretch =
        std::abs(length_squared(piece.axes.first) - length_squared(piece.axes.second));
    const double lever = length(arm) + stretch / extent_along(piece.axes, axis);
    const double rate = centroid.rate + spin * cross(arm + furthest_point(piece.axes, -axis), axis);
    return time_above_zero({room, rate, centroid.acceleration - swing * lever}, duration);
  }

  const Vec2 leader = piece.corners[furthest_corner(piece, -axis)].point;
  double step = infinity;
  for (const Corner& corner : piece.all_corners()) {
    const Vec2 arm = corner.point - other.center;
    const Parabola bound{room + std::max(0.0, dot(axis, corner.point - leader)),
                         centroid.rate + spin * cross(arm, axis),
                         centroid.acceleration - swing * length(arm)};
    step = std::min(step, time_above_zero(bound, duration));
  }
  return step;
}

/// The longer of the steps that the two choices of carrier allow.
double longer_step(const Side& a, const Side& b, Vec2 normal, double room, double duration) {
  const auto carried_by = [&](bool by_a) {
    return by_a ? safe_step(a, b, normal, room, duration)
                : safe_step(b, a, -normal, room, duration);
  };
  if (b.piece.kind == Convex::Kind::half_plane || !(a.turns() || b.turns())) {
    return carried_by(false);
  }

  const bool a_is_steadier = std::abs(a.spin) < std::abs(b.spin);
  const double step = carried_by(a_is_steadier);
  return step > duration ? step : std::max(step, carried_by(!a_is_steadier));
}

bool whirls(const Side& side, double duration) {
  return fastest_spin(side.spin, side.spin_acceleration, duration) * duration >
         2 * std::numbers::pi;
}

/// A side that whirls becomes the disc that its piece sweeps, which is made in `disc`.
Side steadied(const Side& side, double duration, Convex& disc) {
  if (!whirls(side, duration)) {
    return side;
  }
  double furthest = 0;
  for (const Corner& corner : side.piece.all_corners()) {
    furthest = std::max(furthest, length(corner.point - side.center));
  }
  const SemiAxes& axes = side.piece.axes;
  disc.radius = furthest + side.piece.radius + std::max(length(axes.first), length(axes.second));

  Side steady(side, disc);
  steady.spin = 0;
  steady.spin_acceleration = 0;
  return steady;
}

/// A parabola holds for only part of a turn, so a piece that whirls would take many steps for each.
/// The disc that it sweeps may show at once that nothing is near. `goal` is a distance.
double step_of_swept_discs(const Side& a, const Side& b, double goal, double duration) {
  Convex disc_a(a.center);
  Convex disc_b(b.center);
  const Side steady_a = steadied(a, duration, disc_a);
  const Side steady_b = steadied(b, duration, disc_b);
  const Separation apart = separation_of(steady_a.piece, steady_b.piece);
  const double room = apart.distance - goal;
  return room > 0 ? longer_step(steady_a, steady_b, apart.normal, room, duration) : 0;
}

/// A bound that must hold for many turns is far too wary of the next few.
double step_within_a_radian(const Side& a, const Side& b, Vec2 normal, double room,
                            double duration) {
  const double horizon = 1 / std::max(fastest_spin(a.spin, a.spin_acceleration, duration),
                                      fastest_spin(b.spin, b.spin_acceleration, duration));
  return std::min(horizon, longer_step(a, b, normal, room, horizon));
}

double safe_step(const PairMotion& motion, const Standing& now, double room, double duration) {
  const Side a({motion.a, now.poses.a, now.time}, now.a);
  const Side b({motion.b, now.poses.b, now.time}, now.b);
  const double step = longer_step(a, b, now.separation.normal, room, duration);
  if (step > duration || !(whirls(a, duration) || whirls(b, duration))) {
    return step;
  }
  return std::max({step, step_within_a_radian(a, b, now.separation.normal, room, duration),
                   step_of_swept_discs(a, b, now.separation.distance - room, duration)});
}

}  // namespace

std::optional<double> time_of_approach(const PairMotion& motion, PiecePair pieces,
                                       const Standing& start, double goal, double until) {
  const double slack = arrival_share * motion.tolerance;
  const auto room_of = [&](const Standing& now) { return now.separation.distance - goal; };
  if (room_of(start) <= slack) {
    return start.time;
  }

  Leeway leeway(motion);
  const auto step_from = [&](const Standing& now) {
    const double step = safe_step(motion, now, room_of(now) + leeway.next(), until - now.time);
    return Interval{now.time, advanced(now.time, step)};
  };
  for (Interval step = step_from(start); step.to <= until;) {
    const Standing now(motion, pieces, step.to);
    if (room_of(now) <= slack) {
      return time_of_arrival(step, room_of(now), slack,
                             [&](double time) { return room_of(Standing(motion, pieces, time)); });
    }
    step = step_from(now);
  }
  return std::nullopt;
}

}  // namespace foretick::detail

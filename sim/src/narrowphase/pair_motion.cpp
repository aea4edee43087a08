#include "narrowphase/pair_motion.hpp"

namespace foretick::detail {
namespace {

/// Contains a box of the owner's, as the viewer sees it from its own frame throughout the sweep.
Region swept_view(const PairMotion& motion, bool viewer_is_a, const Aabb& box) {
  const Mover& viewer = viewer_is_a ? motion.a : motion.b;
  const Mover& owner = viewer_is_a ? motion.b : motion.a;
  const Pose& frame = viewer_is_a ? motion.start.a : motion.start.b;
  const Pose& pose = viewer_is_a ? motion.start.b : motion.start.a;
  const Interval span = motion.span;
  const double duration = span.to - span.from;

  const Vec2 velocity = unrotate(frame.rotation, velocity_at(owner.segment(), span.from) -
                                                     velocity_at(viewer.segment(), span.from));
  const Vec2 acceleration =
      unrotate(frame.rotation, owner.segment().acceleration - viewer.segment().acceleration);
  const Aabb start = to_world(to_local(frame, pose), box);

  const double own_swing = swing_of(owner.segment(), span) * reach_of(box, owner.centroid());
  Aabb seen = inflated(dragged(start, path_bounds(velocity, acceleration, duration)), own_swing);
  const double view_swing = swing_of(viewer.segment(), span) * reach_of(seen, viewer.centroid());
  seen = inflated(inflated(seen, view_swing), motion.tolerance);
  if (viewer.geometry().is_one_piece()) {
    return seen;
  }

  const double rounding = 16 * epsilon * (taxicab_length(seen.min) + taxicab_length(seen.max));
  const Vec2 across = perpendicular(velocity + (duration / 2) * acceleration);
  const Interval band =
      projection(inflated(start, own_swing + view_swing + motion.tolerance + rounding), across);
  const Parabola drift{0, dot(across, velocity), dot(across, acceleration)};
  return {seen, across, {band.from + lowest(drift, duration), band.to + highest(drift, duration)}};
}

/// In a's frame, all that may meet `b` during the sweep.
Region swept_view_of_b(const PairMotion& motion) {
  const Geometry& b = motion.b.geometry();
  if (!b.is_half_plane()) {
    return swept_view(motion, true, b.local_bounds());
  }

  const Segment& segment = motion.a.segment();
  const Interval span = motion.span;
  const Parabola rise{0, dot(b.plane_normal(), velocity_at(segment, span.from)),
                      dot(b.plane_normal(), segment.acceleration)};
  const double swing = swing_of(segment, span) * motion.a.geometry().measures().reach;
  return near_half_plane(motion.a.geometry(), b, motion.start,
                         swing + motion.tolerance - lowest(rise, span.to - span.from));
}

}  // namespace

void for_each_swept_pair(const PairMotion& motion, FunctionRef<void(PiecePair)> visit) {
  for_each_piece_pair(
      motion.a.geometry(), motion.b.geometry(),
      [&](const Aabb& box) { return swept_view(motion, false, box); },
      [&] { return swept_view_of_b(motion); }, visit);
}

double apparent_acceleration(const BodyMotion& viewer, const BodyMotion& other, double duration) {
  if (!viewer.turns()) {
    return 0;
  }

  const double pull = length(other.acceleration - viewer.acceleration);
  const double speed = length(other.velocity - viewer.velocity) + duration * pull;
  const double distance = length(other.center - viewer.center) + duration * speed;
  const double spin = fastest_spin(viewer.spin, viewer.spin_acceleration, duration);
  return distance * turning_acceleration(viewer.spin, viewer.spin_acceleration, duration) +
         2 * spin * speed + pull * std::min(2.0, spin * duration);
}

}  // namespace foretick::detail

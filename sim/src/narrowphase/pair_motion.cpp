#include "narrowphase/pair_motion.hpp"

namespace foretick::detail {
namespace {

/// Contains a box of the owner's, as the viewer sees it from its own frame throughout the sweep.
Aabb swept_view(const PairMotion& motion, bool viewer_is_a, const Aabb& box) {
  const Mover& viewer = viewer_is_a ? motion.a : motion.b;
  const Mover& owner = viewer_is_a ? motion.b : motion.a;
  const Pose& frame = viewer_is_a ? motion.start.a : motion.start.b;
  const Pose& pose = viewer_is_a ? motion.start.b : motion.start.a;
  const Interval span = motion.span;

  const Vec2 velocity =
      velocity_at(owner.segment(), span.from) - velocity_at(viewer.segment(), span.from);
  const Vec2 acceleration = owner.segment().acceleration - viewer.segment().acceleration;
  const Aabb path = path_bounds(unrotate(frame.rotation, velocity),
                                unrotate(frame.rotation, acceleration), span.to - span.from);

  Aabb seen = dragged(to_world(to_local(frame, pose), box), path);
  seen = inflated(seen, swing_of(owner.segment(), span) * reach_of(box, owner.centroid()));
  seen = inflated(seen, swing_of(viewer.segment(), span) * reach_of(seen, viewer.centroid()));
  return inflated(seen, motion.tolerance);
}

}  // namespace

void for_each_swept_pair(const PairMotion& motion, FunctionRef<void(PiecePair)> visit) {
  for_each_piece_pair(
      motion.a.geometry(), motion.b.geometry(),
      [&](const Aabb& box) { return swept_view(motion, false, box); },
      [&](const Aabb& box) { return swept_view(motion, true, box); }, visit);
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

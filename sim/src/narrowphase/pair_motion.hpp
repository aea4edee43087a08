#pragma once

#include "narrowphase/piece_pairs.hpp"
#include "narrowphase/separation.hpp"
#include "narrowphase/sweep.hpp"

namespace foretick::detail {

/// How `b` moves as seen from `a`, leaving their turning aside.
struct RelativePath {
  Vec2 offset{};
  Vec2 velocity{};
  Vec2 acceleration{};
};

/// The path of b's origin from a's, from `time` on.
inline RelativePath relative_path(const Segment& a, const Segment& b, double time) {
  const Vec2 origins =
      (b.pose.position - a.pose.position) + (travel_at(b, time) - travel_at(a, time));
  return {origins, velocity_at(b, time) - velocity_at(a, time), b.acceleration - a.acceleration};
}

inline RelativePath relative_path(const Sweep& sweep) {
  return relative_path(sweep.a.segment, sweep.b.segment, sweep.span.from);
}

/// One shape of a sweep. A disc's spin is dropped, since it changes nothing.
class Mover {
 public:
  Mover(const Moving& shape, Vec2 origin) : geometry_(*shape.geometry), segment_(shape.segment) {
    segment_.pose.position -= origin;
    if (geometry_.measures().is_disc) {
      segment_.pose.rotation = {};
      segment_.spin = 0;
      segment_.spin_acceleration = 0;
    }
  }

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] const Segment& segment() const { return segment_; }
  [[nodiscard]] Vec2 centroid() const { return geometry_.measures().centroid; }
  [[nodiscard]] Pose pose(double time) const { return pose_at(segment_, centroid(), time); }

 private:
  const Geometry& geometry_;
  Segment segment_;
};

/// The two shapes of a sweep, in coordinates that follow a's origin.
struct PairMotion {
  explicit PairMotion(const Sweep& sweep)
      : a(sweep.a, sweep.a.segment.pose.position),
        b(sweep.b, sweep.a.segment.pose.position),
        span(sweep.span),
        tolerance(sweep.tolerance),
        sieve(sweep.sieve),
        start(relative_poses(a.pose(span.from), b.pose(span.from))) {}

  [[nodiscard]] PosePair poses(double time) const {
    return time == span.from ? start : relative_poses(a.pose(time), b.pose(time));
  }

  [[nodiscard]] bool may_meet(PiecePair pieces) const {
    return sieve.passes(a.geometry(), pieces.a, b.geometry(), pieces.b);
  }

  /// Whether no search could follow the shapes through all their turns.
  [[nodiscard]] bool turns_too_often() const {
    constexpr double most_radians = 1e6;
    const double spin = std::abs(a.segment().spin) + std::abs(b.segment().spin);
    return spin * (span.to - span.from) > most_radians;
  }

  Mover a;
  Mover b;
  Interval span;
  double tolerance;
  Sieve sieve;
  PosePair start;
};

/// Two pieces of a sweep at one time.
struct Standing {
  Standing(const PairMotion& motion, PiecePair pieces, double at)
      : time(at),
        poses(motion.poses(at)),
        a(motion.a.geometry(), pieces.a, poses.a),
        b(motion.b.geometry(), pieces.b, poses.b),
        separation(separation_of(a, b)) {}

  double time;
  PosePair poses;
  Convex a;
  Convex b;
  Separation separation;
};

/// Visits, in rising order, the pairs of pieces that may touch during the sweep.
void for_each_swept_pair(const PairMotion& motion, FunctionRef<void(PiecePair)> visit);

/// How a shape is moving at one time.
struct BodyMotion {
  BodyMotion(const Mover& mover, const Pose& pose, double time)
      : center(to_world(pose, mover.centroid())),
        velocity(velocity_at(mover.segment(), time)),
        acceleration(mover.segment().acceleration),
        spin(spin_at(mover.segment(), time)),
        spin_acceleration(mover.segment().spin_acceleration) {}

  [[nodiscard]] bool turns() const { return spin != 0 || spin_acceleration != 0; }

  Vec2 center;
  Vec2 velocity;
  Vec2 acceleration;
  double spin;
  double spin_acceleration;
};

inline double fastest_spin(double spin, double spin_acceleration, double duration) {
  return std::max(std::abs(spin), std::abs(spin + duration * spin_acceleration));
}

/// The greatest acceleration that turning gives a point at unit distance from the pivot.
inline double turning_acceleration(double spin, double spin_acceleration, double duration) {
  const double fastest = fastest_spin(spin, spin_acceleration, duration);
  return fastest * fastest + std::abs(spin_acceleration);
}

/// The most, within `duration`, that the viewer's turning changes the acceleration with which it
/// sees the other's centroid move: the centrifugal and Coriolis terms, and the swing of its axes.
[[nodiscard]] double apparent_acceleration(const BodyMotion& viewer, const BodyMotion& other,
                                           double duration);

}  // namespace foretick::detail

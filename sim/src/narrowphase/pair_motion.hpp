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

/// The path of b's origin from a's, from the start of the sweep.
inline RelativePath relative_path(const Sweep& sweep) {
  const double time = sweep.span.from;
  const Segment& a = sweep.a.segment;
  const Segment& b = sweep.b.segment;
  const Vec2 origins =
      (b.pose.position - a.pose.position) + (travel_at(b, time) - travel_at(a, time));
  return {origins, velocity_at(b, time) - velocity_at(a, time), b.acceleration - a.acceleration};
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
        start(relative_poses(a.pose(span.from), b.pose(span.from))) {}

  [[nodiscard]] PosePair poses(double time) const {
    return time == span.from ? start : relative_poses(a.pose(time), b.pose(time));
  }

  Mover a;
  Mover b;
  Interval span;
  double tolerance;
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

/// The greatest acceleration that turning gives a point at unit distance from the pivot.
inline double turning_acceleration(double spin, double spin_acceleration, double duration) {
  const double fastest = std::max(std::abs(spin), std::abs(spin + duration * spin_acceleration));
  return fastest * fastest + std::abs(spin_acceleration);
}

/// How far past its goal a search may aim. A search that crawls, along shapes
/// that stay within a hair of the goal while they turn, is thus sure to end. All it can then pass
/// over is a graze no deeper than this, and it never reports what did not happen.
class Leeway {
 public:
  explicit Leeway(double tolerance) : tolerance_(tolerance) {}

  /// The leeway for one more step.
  double next() {
    if (++steps_ % steps_per_doubling == 0) {
      leeway_ = std::max({2 * leeway_, tolerance_, std::numeric_limits<double>::min()});
    }
    return leeway_;
  }

 private:
  static constexpr int steps_per_doubling = 128;

  double tolerance_;
  double leeway_ = 0;
  int steps_ = 0;
};

/// `time + step`, but later than `time` however small the step.
inline double advanced(double time, double step) {
  return time + std::max(step, epsilon * std::abs(time));
}

}  // namespace foretick::detail

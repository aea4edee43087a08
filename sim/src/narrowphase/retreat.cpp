// The distance of convex pieces is a convex function of the offset between them. So between two
// times it stays under an arch through its values there, whose height allows for the bend of the
// path and for turning. It is safe to advance until that arch reaches the goal.

#include "narrowphase/advancement.hpp"

namespace foretick::detail {
namespace {

/// What lifts the arch, as the larger shape sees the smaller move.
struct Arch {
  double acceleration = 0;  ///< The greatest of its centroid.
  double rim_speed = 0;     ///< The greatest that turning gives any of its points.

  [[nodiscard]] double curvature(double stride) const {
    return acceleration + 4 * rim_speed / stride;
  }
};

double turning_reach(const Mover& mover) {
  const Measures& measures = mover.geometry().measures();
  return measures.is_disc ? 0 : measures.reach;
}

Arch arch_of(const PairMotion& motion) {
  const bool a_is_larger = turning_reach(motion.a) > turning_reach(motion.b);
  const BodyMotion a(motion.a, motion.start.a, motion.span.from);
  const BodyMotion b(motion.b, motion.start.b, motion.span.from);
  const BodyMotion& viewer = a_is_larger ? a : b;
  const double duration = motion.span.to - motion.span.from;

  const double spin =
      fastest_spin(b.spin - a.spin, b.spin_acceleration - a.spin_acceleration, duration);
  return {length(b.acceleration - a.acceleration) +
              apparent_acceleration(viewer, a_is_larger ? b : a, duration),
          spin * turning_reach(a_is_larger ? motion.b : motion.a)};
}

}  // namespace

std::optional<double> time_of_retreat(const PairMotion& motion, PiecePair pieces, double from,
                                      double goal) {
  const auto room_at = [&](double time) {
    return goal - Standing(motion, pieces, time).separation.distance;
  };
  const Arch arch = arch_of(motion);
  const double until = motion.span.to;

  Leeway leeway(motion);
  const double slack = arrival_share * motion.tolerance;
  double time = from;
  double time_before = from;
  double room = room_at(time);
  double stride = until - from;
  while (room > slack) {
    if (time >= until) {
      return std::nullopt;
    }

    const double ahead = std::min(until, advanced(time, stride));
    const double room_ahead = room_at(ahead);
    stride = ahead - time;
    const double curvature = arch.curvature(stride);
    const double rate = (room_ahead - room) / stride - curvature * stride / 2;
    const double step = time_of_fall({room + leeway.next(), rate, curvature});

    time_before = time;
    if (step < stride) {
      time = std::min(ahead, advanced(time, step));
      room = room_at(time);
      stride /= 2;
    } else {
      time = ahead;
      room = room_ahead;
      stride *= 2;
    }
  }
  return time_of_arrival({time_before, time}, room, slack, room_at);
}

}  // namespace foretick::detail

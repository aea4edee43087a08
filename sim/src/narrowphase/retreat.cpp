// The distance of convex pieces is the greatest gap along any fixed axis, and no such gap bends
// down faster than their points accelerate. So between two times, the distance stays under an arch
// through its values there, and it is safe to advance until that arch reaches the goal.

#include "narrowphase/advancement.hpp"

namespace foretick::detail {
namespace {

double turning_pull(const Mover& mover, Interval span) {
  const Segment& segment = mover.segment();
  if (!turns(segment)) {
    return 0;
  }
  return mover.geometry().measures().reach * turning_acceleration(spin_at(segment, span.from),
                                                                  segment.spin_acceleration,
                                                                  span.to - span.from);
}

/// The greatest acceleration of any point of one shape relative to any of the other.
double greatest_pull(const PairMotion& motion) {
  return length(motion.b.segment().acceleration - motion.a.segment().acceleration) +
         turning_pull(motion.a, motion.span) + turning_pull(motion.b, motion.span);
}

}  // namespace

std::optional<double> time_of_retreat(const PairMotion& motion, PiecePair pieces, double from,
                                      double goal) {
  const auto room_at = [&](double time) {
    return goal - Standing(motion, pieces, time).separation.distance;
  };
  const double pull = greatest_pull(motion);
  const double until = motion.span.to;

  Leeway leeway(motion.tolerance);
  double time = from;
  double room = room_at(time);
  double stride = until - from;
  while (room > arrival_share * motion.tolerance) {
    if (time >= until) {
      return std::nullopt;
    }

    const double ahead = std::min(until, advanced(time, stride));
    const double room_ahead = room_at(ahead);
    stride = ahead - time;
    const double rate = (room_ahead - room) / stride - pull * stride / 2;
    const double step = time_of_fall({room + leeway.next(), rate, pull});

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
  return time;
}

}  // namespace foretick::detail

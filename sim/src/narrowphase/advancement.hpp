#pragma once

#include <optional>

#include "narrowphase/pair_motion.hpp"

namespace foretick::detail {

/// A search has arrived when it is within this share of the tolerance of its goal.
inline constexpr double arrival_share = 0.125;

/// The first time, from `start` up to `until`, at which the distance of two pieces falls to `goal`.
[[nodiscard]] std::optional<double> time_of_approach(const PairMotion& motion, PiecePair pieces,
                                                     const Standing& start, double goal,
                                                     double until);

/// The first time, from `from` to the end of the sweep, at which their distance rises to `goal`.
[[nodiscard]] std::optional<double> time_of_retreat(const PairMotion& motion, PiecePair pieces,
                                                    double from, double goal);

/// How far past its goal a search may aim. A search that crawls, along shapes
/// that stay within a hair of the goal while they turn, is thus sure to end. All it can then pass
/// over is a graze no deeper than this, and it never reports what did not happen.
class Leeway {
 public:
  explicit Leeway(const PairMotion& motion) : motion_(motion) {}

  /// The leeway for one more step.
  double next() {
    ++steps_;
    const bool hurries = steps_ > 2 * steps_per_doubling && motion_.turns_too_often();
    if (hurries || steps_ % steps_per_doubling == 0) {
      leeway_ = std::max({2 * leeway_, motion_.tolerance, std::numeric_limits<double>::min()});
    }
    return leeway_;
  }

 private:
  static constexpr int steps_per_doubling = 128;

  const PairMotion& motion_;
  double leeway_ = 0;
  int steps_ = 0;
};

/// `time + step`, but later than `time` however small the step.
inline double advanced(double time, double step) {
  return time + std::max(step, epsilon * std::abs(time));
}

/// The time at which `room_at` comes within `slack` of zero, in a last step that ended with `room`.
/// That is the step's end, unless leeway carried it past.
template <class RoomAt>
double time_of_arrival(Interval step, double room, double slack, const RoomAt& room_at) {
  while (room < -slack) {
    const double middle = (step.from + step.to) / 2;
    if (middle <= step.from || middle >= step.to) {
      break;
    }

    if (const double room_there = room_at(middle); room_there > slack) {
      step.from = middle;
    } else {
      step.to = middle;
      room = room_there;
    }
  }
  return step.to;
}

}  // namespace foretick::detail

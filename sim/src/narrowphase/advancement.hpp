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

}  // namespace foretick::detail

#pragma once

#include <optional>

#include "math/function_ref.hpp"
#include "narrowphase/manifold.hpp"

namespace foretick::detail {

/// Two shapes in motion, and the time over which to compare them.
struct Sweep {
  Moving a{};
  Moving b{};
  Interval span{};       ///< Starts no earlier than either segment.
  double tolerance = 0;  ///< A depth that counts as mere touching. It exceeds rounding error.
  double instant = 0;    ///< Pieces that meet within this time of the first meet together with it.
  std::vector<Manifold>* ties = nullptr;  ///< If given, gets the manifolds of all those pieces.
  Sieve sieve{};
};

struct Hit {
  double time = 0;
  Manifold manifold{};   ///< Of the pieces that met, at that time. Points are those that touch.
  bool is_tied = false;  ///< Other pieces may meet in the same instant.
};

/// How two convex pieces stand at the start of a sweep.
struct Gap {
  double distance = 0;  ///< Negative by the depth of an overlap.
  Vec2 normal{};        ///< Unit, from `a` toward `b`.
  Vec2 point{};         ///< Midway between the surfaces, relative to `a`'s origin.
};

/// Whether the bounding circles may meet. If not, no function below finds a hit.
[[nodiscard]] bool bounding_circles_meet(const Sweep& sweep);

/// The first time at which two pieces are `tolerance` deep in each other, or that much deeper
/// than they were at the start. Shapes that slide along each other, or part, do not hit.
/// Two discs with equal acceleration hit exactly when they touch while approaching.
[[nodiscard]] std::optional<Hit> time_of_impact(const Sweep& sweep);

/// The same, but each pair of pieces hits at the depth that `depth_of_hit` gives for its gap. That
/// depth is at least `tolerance` beyond both zero and the gap's own depth.
[[nodiscard]] std::optional<Hit> time_of_impact(const Sweep& sweep,
                                                FunctionRef<double(const Gap&)> depth_of_hit);

/// When shapes that count as apart come to overlap: at the start, if they already do.
/// For two discs with equal acceleration that is exactly when they touch.
[[nodiscard]] std::optional<Hit> time_of_entry(const Sweep& sweep);

/// When shapes that count as overlapping come apart: at the start, if they already have.
/// Entry and exit never undo each other at the same instant, also across the end of a tick.
/// Shapes that turn a million radians are looked at only at the start.
[[nodiscard]] std::optional<double> time_of_exit(const Sweep& sweep);

}  // namespace foretick::detail

#pragma once

#include "dynamics/bodies/bodies.hpp"
#include "math/disjoint_sets.hpp"

namespace foretick::detail {

/// Finds the awake bodies that become dormant as the tick ends: static ones, and those that have
/// been calm for long enough, along with everything dynamic that they touch or are joined to.
class SleepFinder {
 public:
  /// `next` is the awake bodies' end states, and `solid` the pairs that then rest on each other.
  std::span<const Body> find(const Bodies& bodies, std::span<const Kinetics> next,
                             std::span<const Pair> solid);

 private:
  [[nodiscard]] std::span<const Pair> with_joints(const Bodies& bodies,
                                                  std::span<const Pair> solid);

  std::vector<Pair> bonds_;
  std::vector<Body> sleepy_;
  std::vector<std::uint8_t> is_sleepy_;
  std::vector<std::uint8_t> is_kept_awake_;  // By root.
  DisjointSets groups_;
};

}  // namespace foretick::detail

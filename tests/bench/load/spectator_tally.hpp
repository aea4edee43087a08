#pragma once

#include <utility>

#include "load/match.hpp"

namespace foretick::bench {

/// Counts one spectator's updates toward the traffic.
class SpectatorTally {
 public:
  explicit SpectatorTally(Traffic& traffic) : traffic_(traffic) {}

  /// One that is too short to hold all entities is a fault. So is the stream's end, given as 0.
  void note_update(std::size_t bytes) {
    constexpr std::size_t positions_and_velocities = sizeof(double) * 4 * match_entities;
    traffic_.seated += std::exchange(is_seated_, true) ? 0 : 1;
    ++(bytes >= positions_and_velocities ? traffic_.updates : traffic_.faults);
  }

 private:
  Traffic& traffic_;
  bool is_seated_ = false;
};

}  // namespace foretick::bench

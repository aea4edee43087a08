#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <variant>
#include <vector>

#include "workloads/workloads.hpp"

namespace foretick::bench {

/// What a game does for a peer in place of `Seek`, for a target that is named by id and stays put.
struct Seeker {
  std::size_t index = 0;  ///< Among the workload's entities.
  Vec2 target{};
  double speed = 0;

  [[nodiscard]] Vec2 velocity_at(Vec2 position, double tick_seconds) const {
    const Vec2 way{target.x - position.x, target.y - position.y};
    const double distance = std::sqrt(way.x * way.x + way.y * way.y);
    const double scale = std::min(speed / distance, 1 / tick_seconds);
    return {scale * way.x, scale * way.y};
  }
};

[[nodiscard]] inline std::vector<Seeker> seekers_of(const workloads::Workload& workload) {
  std::vector<Seeker> seekers;
  for (std::size_t i = 0; i < workload.entities.size(); ++i) {
    for (const Behavior& behavior : workload.entities[i].behaviors) {
      const auto& seek = std::get<Seek>(behavior);
      seekers.push_back({i, workload.entities.at(seek.target.id - 1).position, seek.speed});
    }
  }
  return seekers;
}

}  // namespace foretick::bench

#pragma once

#include <cmath>
#include <cstdint>

#include "foretick/command.hpp"
#include "scenes.hpp"

namespace foretick::bench {

/// Players' inputs. Each sends an entity off in a random direction, at the speed it started with.
/// Two sources for one workload give the same inputs.
class InputSource {
 public:
  explicit InputSource(const Workload& workload) : entities_(workload.entities) {}

  Command turn(const EntitySpec& entity, Tick tick) {
    const double speed = std::hypot(entity.velocity.x, entity.velocity.y);
    const auto [x, y] = random_.direction();
    return {.tick = tick,
            .source = 1,
            .sequence = ++sequence_,
            .action = SetVelocity{entity.id, {speed * x, speed * y}}};
  }

  Command turn_any(Tick tick) { return turn(entities_[random_.below(entities_.size())], tick); }

 private:
  std::span<const EntitySpec> entities_;
  workloads::Random random_{2};
  std::uint64_t sequence_ = 0;
};

}  // namespace foretick::bench

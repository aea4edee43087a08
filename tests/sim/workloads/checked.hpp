#pragma once

// The check of a whole state, for tests that hold a `World`.

#include <stdexcept>
#include <string>

#include "state/invariants.hpp"
#include "world/world_data.hpp"

namespace foretick::workloads {

inline const detail::State& state_in(const World& world) {
  return detail::WorldAccess::data(world).state();
}

/// Throws std::logic_error, which says what is wrong, if the world's state breaks an invariant.
inline void check_invariants(const World& world) {
  const detail::Rules& rules = *detail::WorldAccess::data(world).context.rules;
  if (const auto broken = detail::broken_invariant(state_in(world), rules)) {
    throw std::logic_error("at tick " + std::to_string(world.tick()) + ", " + *broken);
  }
}

inline std::span<const Event> checked_step(World& world) {
  const std::span<const Event> events = world.step();
  check_invariants(world);
  return events;
}

}  // namespace foretick::workloads

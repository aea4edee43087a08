#pragma once

#include <string>
#include <vector>

#include "state/state.hpp"

namespace foretick::detail {

/// What a snapshot holds that the public API has no words for.
struct EngineState {
  /// The parts of `Kinetics` that an `EntitySpec` lacks.
  struct Rest {
    std::uint32_t calm_ticks = 0;
    bool resting = false;
    bool dormant = false;
    Company company = Company::none;
  };

  EntityId next_id = 1;
  std::uint64_t next_sequence = 1;
  std::vector<Rest> rests;  ///< One for each entity.
  std::vector<Contact> contacts;
  std::vector<Event> notices;
  std::vector<std::pair<EntityId, LogicState>> logic_states{};  ///< In id order.
};

/// A version number, then each field in turn, little-endian.
[[nodiscard]] std::string encode(const EngineState& state);

/// Throws Error{damaged_data}.
[[nodiscard]] EngineState decode_engine_state(const std::string& bytes);

}  // namespace foretick::detail

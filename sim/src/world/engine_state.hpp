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
  std::vector<Departed> departed{};
  std::vector<std::pair<EntityId, LogicState>> logic_states{};  ///< In id order.

  JointId next_joint_id = 1;
  std::vector<JointStress> stresses{};  ///< One for each joint.
};

/// Throws Error{damaged_data} unless the condition holds.
void require(bool condition, const char* field, const char* reason);

/// A version number, then each field in turn, little-endian. The joints' fields come last, and
/// are left out for a world that has had none.
[[nodiscard]] std::string encode(const EngineState& state);

/// Throws Error{damaged_data}.
[[nodiscard]] EngineState decode_engine_state(const std::string& bytes);

}  // namespace foretick::detail

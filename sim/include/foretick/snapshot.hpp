#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "foretick/command.hpp"
#include "foretick/settings.hpp"

namespace foretick {

/// Rises whenever a release changes what a step computes. Builds that share it agree bit for bit.
inline constexpr std::uint32_t simulation_revision = 2;

/// All that a world needs to continue bit for bit. `foretick::io` stores it in a file.
struct Snapshot {
  Settings settings{};
  Tick tick = 0;
  std::vector<EntitySpec> entities{};  ///< In id order.
  std::vector<Command> commands{};     ///< Those still to act, each with its tick and name.

  /// Contacts, sleep timers and counters, as bytes in a versioned, portable form of the engine's.
  std::string engine_state{};

  std::vector<JointSpec> joints{};  ///< In id order.

  friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

}  // namespace foretick

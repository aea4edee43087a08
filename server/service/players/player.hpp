#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "foretick/v1/player.pb.h"

namespace foretick::server {

/// What a player's token says.
struct Player {
  using Time = std::chrono::sys_seconds;

  std::string world{};
  std::uint64_t instance = 0;  ///< As in that world's charter.
  v1::Grant grant{};           ///< With all its fields.
  Time expires{};
};

}  // namespace foretick::server

#pragma once

// A player as a JSON Web Token, signed with HMAC SHA-256.

#include <optional>
#include <string>
#include <string_view>

#include "service/players/player.hpp"

namespace foretick::server {

[[nodiscard]] std::string token_for(const Player& player, const std::string& key);

/// Empty unless `token_for` made it with that key. It may have expired.
[[nodiscard]] std::optional<Player> player_of(std::string_view token, const std::string& key);

}  // namespace foretick::server

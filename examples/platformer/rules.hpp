#pragma once

// A platformer for two, who race for coins and knock each other into the pit. Lengths are in
// metres. All its rules are behaviours, so a timeline predicts them and rolls them back.

#include <foretick/foretick.hpp>

namespace platformer {

inline constexpr foretick::EntityId first_player = 1;
inline constexpr foretick::EntityId second_player = 2;

/// What a player holds down.
struct Pad {
  double run = 0;  ///< From -1 for left to 1 for right.
  bool jump = false;
  bool duck = false;  ///< Drops from a ledge.
  bool punch = false;
};

/// The codes of the `custom` events that a player reports, each with its score.
enum Report : std::uint32_t { took_coin = 1, was_punched, was_stomped, fell };

/// For a world of this game, in a client or as a server's plug-in.
[[nodiscard]] foretick::GameRules rules();
[[nodiscard]] foretick::World make_level();

/// The only command that the game needs. It holds until the next.
[[nodiscard]] foretick::SetInput input_of(foretick::EntityId player, const Pad& pad);

[[nodiscard]] int score_of(const foretick::EntitySpec& player);

}  // namespace platformer

#pragma once

// The game that docs/tutorial.md builds. A test holds that page's code to this.

#include <foretick/foretick.hpp>

#include <optional>

namespace party {

using namespace foretick;

constexpr EntityId pinata = 100;

World new_yard(const Options& options);
Spawn throw_ball(double degrees, double speed);
void hang_pinata(World& world);
GameRules party_rules();
World new_game();
std::optional<Event> first_blow(const Outlook& future);
Command tug(Tick tick);

}  // namespace party

#pragma once

#include <string>
#include <vector>

#include "foretick/world.hpp"

namespace foretick::bench {

/// Plans to try in a world of one thread, and how far.
struct Search {
  std::string name;
  World world;
  std::vector<Plan> plans;
  Rollout rollout;
};

// Each plan of these three is one `SetVelocity`, and is played to rest.

/// Shots into the rack of examples/pool.json.
[[nodiscard]] Search pool_breaks(std::size_t shots);

/// Shots in all directions, once that scene's own break has come to rest.
[[nodiscard]] Search pool_shots(std::size_t shots);

/// Shots at the level of examples/slingshot/, for 10 s at most. It is without the rules and the
/// rolling resistance, so that Box2D can play it too.
[[nodiscard]] Search slingshot_shots(std::size_t shots);

/// Each plan turns `turned` discs of a gas, and is played for a second.
[[nodiscard]] Search turns_in_gas(std::size_t discs, std::size_t turned, std::size_t plans);

/// Each plan pokes the top of a sleeping heap, and is played for a second.
[[nodiscard]] Search pokes_at_pile(std::size_t bodies, std::size_t plans);

}  // namespace foretick::bench

#pragma once

#include <string>
#include <vector>

#include "foretick/world.hpp"

namespace foretick::test {

struct SteppedScene {
  std::string name;
  World world;
  Tick ticks;  ///< How far to step it.
};

/// The worlds that are compared between builds, and between languages.
std::vector<SteppedScene> stepped_scenes();

/// Runs those and other scenes that between them use every feature, and gives a line for each:
/// its name, and a fingerprint of all that came of it. Throws if some type of event never happened.
std::string fingerprint_scenes();

}  // namespace foretick::test

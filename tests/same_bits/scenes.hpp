#pragma once

#include <string>

namespace foretick::test {

/// Runs scenes that between them use every feature, and gives a line for each: its name, and a
/// fingerprint of all that came of it. Throws if some type of event never happened.
std::string fingerprint_scenes();

}  // namespace foretick::test

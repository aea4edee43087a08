#include <foretick/plugin.hpp>

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

namespace {

/// Changes nothing. Its turn does not end while the folder that HOLD names exists, and it leaves a
/// file there to say so.
void hold(foretick::BehaviorContext& /*context*/) {
  const std::filesystem::path folder = std::getenv("HOLD");
  std::ofstream(folder / "held").flush();
  while (exists(folder)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

foretick::GameRules held_rules() {
  return {.name = "held", .version = "1", .behaviors = {{"hold", hold}}};
}

}  // namespace

FORETICK_PLUGIN(held_rules);

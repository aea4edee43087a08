#pragma once

// Each simulation revision has a folder, revision-N, that `./dev record` made from scene.json:
//
//   world.snapshot   the scene at `snapshot_tick`
//   states.txt       a fingerprint of the entities' states in it, which binds every later release
//   results.txt      hashes and events from there on, which bind every release of that revision
//   joints.snapshot  from revision 2: joints.json at `joints_tick`
//
// Nothing may write to a folder that released.txt lists.

#include <foretick/behavior_context.hpp>
#include <foretick/io/scene.hpp>

#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>

#include "fingerprint.hpp"

namespace foretick::test {

inline constexpr Tick snapshot_tick = 100;
inline constexpr Tick final_tick = 400;
inline constexpr Tick joints_tick = 10;

inline std::filesystem::path stored_folder() { return FORETICK_STORED_DIR; }

inline std::filesystem::path revision_folder(std::uint32_t revision) {
  return stored_folder() / ("revision-" + std::to_string(revision));
}

/// Throws if released.txt lists the folder.
inline void check_not_released(const std::filesystem::path& folder) {
  std::ifstream list(stored_folder() / "released.txt");
  if (!list) {
    throw std::runtime_error("released.txt cannot be read");
  }
  for (std::string name; list >> name;) {
    if (folder.filename() == name) {
      throw std::runtime_error(name + " has been released; raise simulation_revision");
    }
  }
}

inline World open_stored(const std::filesystem::path& file) {
  Options options;
  options.behaviors.add(
      "tally", [](BehaviorContext& context) { context.state().at(0) += context.input("step"); });
  return io::load_scene(file, options).world;
}

inline World stepped_to(Tick tick, World world) {
  while (world.tick() < tick) {
    world.step();
  }
  return world;
}

inline World scene_at(Tick tick) {
  return stepped_to(tick, open_stored(stored_folder() / "scene.json"));
}

inline World joints_at(Tick tick) {
  return stepped_to(tick, open_stored(stored_folder() / "joints.json"));
}

inline std::string states_text(const World& world) {
  return Fingerprint().add(world.states()).text() + '\n';
}

/// A line for every 50 ticks, so that a difference shows about when it starts.
inline std::string results_text(World world) {
  std::string text;
  Fingerprint events;
  while (world.tick() <= final_tick) {
    if (world.tick() % 50 == 0) {
      text += "tick " + std::to_string(world.tick()) + " hash " + std::to_string(world.hash()) +
              " events " + events.text() + '\n';
    }
    events.add(world.step());
  }
  return text;
}

}  // namespace foretick::test

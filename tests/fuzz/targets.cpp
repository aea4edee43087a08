#include "fuzz/targets.hpp"

#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "foretick/io/snapshot.hpp"

namespace foretick::fuzz {
namespace {

bool is_finite(const EntityState& state) {
  return std::isfinite(state.position.x + state.position.y + state.velocity.x + state.velocity.y +
                       state.angle + state.angular_velocity);
}

World saved_and_restored(const World& world) {
  try {
    return World::restore(io::decode_snapshot(io::encode_snapshot(world.snapshot())),
                          world.options());
  } catch (const Error& error) {
    throw std::logic_error(std::string("a world's own snapshot is refused: ") + error.what());
  }
}

/// Only a limit may fail a step, and then it changes nothing.
bool try_step(World& world) {
  const std::uint64_t before = world.hash();
  try {
    for (const Event& event : world.step()) {
      require(event.fraction >= 0 && event.fraction <= 1, "an event lies in its tick");
    }
  } catch (const Error& error) {
    require(error.code() == ErrorCode::limit_exceeded, std::string("no limit: ") + error.what());
    require(world.hash() == before, "a failure changes nothing");
    return false;
  }
  for (const EntityState& state : world.states()) {
    require(is_finite(state), "entity " + std::to_string(state.id) + " stays finite");
    require(std::abs(state.position.x) + std::abs(state.position.y) < 1e11,
            "entity " + std::to_string(state.id) + " stays within the range of coordinates");
    for (const Collision& contact : world.contacts(state.id)) {
      require(std::isfinite(contact.point.x + contact.point.y + contact.impulse),
              "the contacts of entity " + std::to_string(state.id) + " stay finite");
    }
  }
  for (const JointState& joint : world.joint_states()) {
    require(std::isfinite(joint.force + joint.torque + joint.coordinate),
            "joint " + std::to_string(joint.id) + " stays finite");
  }
  return true;
}

}  // namespace

std::span<const Target> targets() {
  static const std::array all{scene_target(),    snapshot_target(), map_target(),
                              commands_target(), http_target(),     c_target()};
  return all;
}

Inputs files_in(const std::string& folder, std::string_view ending) {
  Inputs inputs;
  std::error_code absent;
  const std::filesystem::path root = FORETICK_SOURCE_DIR;
  for (const auto& file : std::filesystem::directory_iterator(root / folder, absent)) {
    if (const std::string name = file.path().filename(); name.ends_with(ending)) {
      std::ostringstream content;
      content << std::ifstream(file.path(), std::ios::binary).rdbuf();
      inputs[name] = content.str();
    }
  }
  return inputs;
}

void require(bool holds, const std::string& law) {
  if (!holds) {
    throw std::logic_error("broken: " + law);
  }
}

bool is_accepted(const std::function<void()>& call) {
  constexpr std::size_t longest_message = 16'384;
  try {
    call();
  } catch (const Error& error) {
    require(!error.reason().empty() && std::string_view(error.what()).size() < longest_message,
            "a refusal gives a readable reason");
    return false;
  }
  return true;
}

Options small_options() {
  return {
      .limits = {
          .max_entities = 150, .max_horizon = 100, .max_path_points = 10'000, .max_joints = 150}};
}

void exercise(World world) {
  constexpr int ticks_on_each_side = 3;
  (void)is_accepted([&] { (void)world.overlaps(); });

  for (int tick = 0; tick < ticks_on_each_side; ++tick) {
    if (!try_step(world)) {
      return;
    }
  }
  World restored = saved_and_restored(world);
  for (int tick = 0; tick < ticks_on_each_side && try_step(world); ++tick) {
    require(try_step(restored) && restored.hash() == world.hash(),
            "a snapshot continues bit for bit");
  }
}

}  // namespace foretick::fuzz

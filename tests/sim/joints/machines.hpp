#pragma once

// What the tests of joints build their scenes from, and measure them by.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "workloads/trace.hpp"

namespace foretick::workloads {

inline constexpr double pi = std::numbers::pi;
inline constexpr double g = 10;
inline const Settings earth{.gravity = {0, -g}};

inline void step_for(World& world, double seconds) {
  for (auto left = std::lround(seconds * world.settings().tick_rate); left > 0; --left) {
    world.step();
  }
}

inline double size_of(Vec2 vector) { return std::hypot(vector.x, vector.y); }

inline double gap_of(const JointState& joint) {
  return std::hypot(joint.anchor_b.x - joint.anchor_a.x, joint.anchor_b.y - joint.anchor_a.y);
}

inline double total_gap(const World& world) {
  double sum = 0;
  for (const JointState& joint : world.joint_states()) {
    sum += gap_of(joint);
  }
  return sum;
}

/// Of the boxes and discs that were given a mass.
inline double energy_of(const World& world) {
  double sum = 0;
  for (const EntityState& state : world.states()) {
    const EntitySpec entity = world.spec(state.id);
    const auto* box = std::get_if<Box>(&entity.shape);
    const double gyration = box != nullptr
                                ? (box->width * box->width + box->height * box->height) / 12
                                : std::pow(std::get<Circle>(entity.shape).radius, 2) / 2;
    const double motion =
        std::pow(size_of(entity.velocity), 2) + gyration * std::pow(entity.angular_velocity, 2);
    sum += entity.mass.value_or(0) * (motion / 2 - world.settings().gravity.y * entity.position.y);
  }
  return sum;
}

inline JointSpec rod_to(EntityId id, Vec2 peg, const Distance& kind = {}) {
  return {.b = id, .anchor_a = peg, .anchor_b = Vec2{}, .kind = kind};
}

/// A bar of length 2 and mass 1 along +x, with one end at the origin.
inline EntityId add_arm(World& world, const JointKind& kind) {
  const EntityId id = world.spawn({.shape = Box{2, 0.1}, .position = {1, 0}, .mass = 1});
  world.add_joint({.b = id, .anchor = Vec2{}, .kind = kind});
  return id;
}

/// A row of boxes of mass 1 along +x, each joined to the last and the first to the origin. Returns
/// the last.
inline EntityId add_row(World& world, int count, Box link, const JointKind& kind = Revolute{}) {
  EntityId last = 0;
  for (int i = 0; i < count; ++i) {
    const EntityId id =
        world.spawn({.shape = link, .position = {(i + 0.5) * link.width, 0}, .mass = 1});
    world.add_joint({.a = last, .b = id, .anchor = Vec2{i * link.width, 0}, .kind = kind});
    last = id;
  }
  return last;
}

}  // namespace foretick::workloads

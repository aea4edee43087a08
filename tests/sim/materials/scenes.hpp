#pragma once

#include <string>

#include "workloads/trace.hpp"

namespace foretick::workloads {

/// Entity 1 is a static floor whose top is at y = 0, and otherwise as given.
inline World with_floor(EntitySpec floor = {}, std::vector<LayerPair> pairs = {}) {
  World world({.gravity = {0, -10}, .layer_pairs = std::move(pairs)});
  floor.shape = Box{200, 2};
  floor.position = {0, -1};
  floor.motion = Motion::fixed;
  world.spawn(floor);
  return world;
}

/// The field of the `Error` that `call` throws.
template <class Call>
std::string refused_field(const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.field();
  }
  return "nothing was refused";
}

}  // namespace foretick::workloads

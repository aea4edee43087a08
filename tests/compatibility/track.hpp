#pragma once

// The api_*_test.cpp files are a program written against the first release, and every later one
// must build and pass it. Add to them as the API grows; change nothing that is there.

#include <foretick/world.hpp>

namespace foretick::test {

inline constexpr EntityId runner = 1;
inline constexpr EntityId post = 2;

/// Ten ticks a second. The runner reaches the post at 0.85 s, and bounces straight back.
inline World track(const Options& options = {}) {
  World world({.tick_rate = 10}, options);
  world.spawn({.name = "runner", .shape = Circle{1}, .velocity = {10, 0}, .restitution = 1});
  world.spawn({.shape = Box{2, 4}, .position = {10.5, 0}, .motion = Motion::fixed});
  return world;
}

}  // namespace foretick::test

#pragma once

// Entities and checks that the tests of game logic share.

#include <gtest/gtest.h>

#include <cmath>

#include "foretick/world.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {

/// A kinematic disc that meets nothing.
inline EntitySpec ghost(Vec2 position, std::vector<Behavior> behaviors = {}, Vec2 velocity = {}) {
  return {.shape = Circle{0.5},
          .position = position,
          .velocity = velocity,
          .motion = Motion::kinematic,
          .collidable = false,
          .behaviors = std::move(behaviors)};
}

inline Vec2 polar(double length, double angle) {
  return {length * std::cos(angle), length * std::sin(angle)};
}

inline testing::AssertionResult is_near(Vec2 actual, Vec2 expected, double tolerance = 1e-9) {
  if (std::hypot(actual.x - expected.x, actual.y - expected.y) <= tolerance) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << actual << " is not " << expected;
}

}  // namespace foretick::workloads

// Predicts a throw, and fails unless it lands where the closed form says.

#include <foretick/world.hpp>

#include <chrono>
#include <cmath>
#include <iostream>

int main() {
  foretick::World world({.gravity = {0, -10}});
  const auto ball =
      world.spawn({.shape = foretick::Circle{0.5}, .position = {0, 5}, .velocity = {3, 0}});

  const auto [x, y] = world.predict(ball, std::chrono::milliseconds(500)).state->position;
  std::cout << "In half a second the ball is at " << x << ", " << y << '\n';
  return std::abs(x - 1.5) < 1e-9 && std::abs(y - 3.75) < 1e-9 ? 0 : 1;
}

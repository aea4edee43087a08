#pragma once

#include <foretick/foretick.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <span>

namespace party {

/// The letter for whatever is in a cell of the screen.
inline char letter_for(const foretick::World& world, const foretick::PlacedShape& cell) {
  const auto found = world.space().overlapping(cell);
  if (found.empty()) {
    return ' ';
  }
  const foretick::EntitySpec entity = world.spec(found.front());
  if (entity.layer == "default") {
    return entity.motion == foretick::Motion::fixed ? '#' : ':';
  }
  return entity.layer == "pink" ? '@' : 'o';
}

/// Prints the yard as text, with a dotted path over it.
inline void draw(const foretick::World& world, std::span<const foretick::PathPoint> path = {}) {
  constexpr foretick::Box cell{0.25, 0.5};
  for (int row = 13; row >= -1; --row) {
    for (int column = -32; column < 32; ++column) {
      const foretick::Vec2 middle{(column + 0.5) * cell.width, (row + 0.5) * cell.height};
      const bool is_on_path = std::ranges::any_of(path, [&](const foretick::PathPoint& point) {
        return std::floor(point.position.x / cell.width) == column &&
               std::floor(point.position.y / cell.height) == row;
      });
      const char letter = letter_for(world, {.shape = cell, .position = middle});
      std::cout << (letter == ' ' && is_on_path ? '.' : letter);
    }
    std::cout << '\n';
  }
}

}  // namespace party

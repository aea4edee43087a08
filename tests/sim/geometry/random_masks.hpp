#pragma once

#include <string>
#include <vector>

#include "geometry/random_shapes.hpp"

namespace foretick {

using TextRows = std::vector<std::string>;

/// Rows in which `is_solid(column, row)` picks the solid pixels.
template <class IsSolid>
TextRows drawn(int width, int height, const IsSolid& is_solid) {
  TextRows rows;
  for (int row = 0; row < height; ++row) {
    std::string& text = rows.emplace_back();
    for (int column = 0; column < width; ++column) {
      text += is_solid(column, row) ? '#' : '.';
    }
  }
  return rows;
}

/// With its first corner at the origin.
inline Mask mask_of(const TextRows& rows) { return {Bitmap::from_text(rows), 1, Vec2{}}; }

/// Blocks of any size laid over each other, some solid, some clear and some speckled.
inline TextRows random_level(RandomShapes& random, int width, int height) {
  TextRows rows = drawn(width, height, [](int /*column*/, int /*row*/) { return false; });
  for (int block = 0; block < 6; ++block) {
    const int kind = block == 0 ? 0 : random.below(3);
    const int size = block == 0 ? 400 : 80;
    const int left = std::max(0, random.below(width + 50) - 100);
    const int top = std::max(0, random.below(height + 50) - 100);
    const auto right = static_cast<std::size_t>(std::min(width, left + 1 + random.below(size)));
    const auto bottom = static_cast<std::size_t>(std::min(height, top + 1 + random.below(size)));
    for (auto row = static_cast<std::size_t>(top); row < bottom; ++row) {
      for (auto column = static_cast<std::size_t>(left); column < right; ++column) {
        rows[row][column] = kind == 0 || (kind == 1 && random.below(2) == 0) ? '#' : '.';
      }
    }
  }
  return rows;
}

/// A patch of about unit size, where four tiles meet.
inline Mask random_sprite(RandomShapes& random) {
  const int sparseness = 2 + random.below(3);
  const TextRows rows = drawn(67, 67, [&](int column, int row) {
    return column > 60 && row > 60 && (column == row || random.below(sparseness) == 0);
  });
  const Vec2 shift = random.vector(2);
  return {Bitmap::from_text(rows), random.below(2) == 0 ? 0.3 : random.between(0.1, 0.5),
          Vec2{64 + shift.x, 64 + shift.y}};
}

}  // namespace foretick

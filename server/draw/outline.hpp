#pragma once

#include <vector>

#include "draw/picture.hpp"

namespace foretick::server {

/// One part of a shape as lines: closed loops that the nonzero rule fills, or an open one.
struct Outline {
  std::vector<std::vector<Vec2>> lines{};
  bool closed = true;
  const Part* part = nullptr;  ///< Of its figure's compound, if it is one.
};

/// A figure where it stands, true to well within `resolution`, the length of a pixel.
[[nodiscard]] std::vector<Outline> outlines_of(const Figure& figure, double resolution);

}  // namespace foretick::server

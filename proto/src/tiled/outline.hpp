#pragma once

// The shapes of tiles and objects, as parts.

#include <vector>

#include "foretick/shape.hpp"
#include "tiled/map.hpp"

namespace foretick::io::tiled {

/// A tile's collision shapes in a cell, from the cell's top left.
[[nodiscard]] std::vector<Part> cell_parts(const TileUse& use, Vec2 cell_size);

/// An object's shapes from its position, before its rotation. There is at least one.
[[nodiscard]] std::vector<Part> object_parts(const Object& object);

/// Whether it only marks a place, and so collides with nothing.
[[nodiscard]] bool is_marker(const Object& object);

/// Clockwise where y points down. Exact at right angles.
[[nodiscard]] Vec2 turned(Vec2 vector, double degrees);

[[nodiscard]] double radians(double degrees);

}  // namespace foretick::io::tiled

#pragma once

// The shapes of tiles and objects, as parts.

#include <vector>

#include "foretick/shape.hpp"
#include "tiled/map.hpp"

namespace foretick::io::tiled {

/// A group of a tile's shapes in a cell, from the cell's top left. There is at least one.
[[nodiscard]] std::vector<Part> cell_parts(const TileUse& use, const ShapeGroup& group,
                                           Vec2 cell_size);

/// An object's shapes from its position, before its rotation. There is at least one. Of a tile
/// object, it gives those of `group`.
[[nodiscard]] std::vector<Part> object_parts(const Object& object, const ShapeGroup& group);

/// 0 for a length that is too short for a shape. Dragging in the editor leaves such as 1e-14.
[[nodiscard]] double without_noise(double length);

/// Whether it only marks a place, and so collides with nothing.
[[nodiscard]] bool is_marker(const Object& object);

/// Clockwise where y points down. Exact at right angles.
[[nodiscard]] Vec2 turned(Vec2 vector, double degrees);

[[nodiscard]] double radians(double degrees);

}  // namespace foretick::io::tiled

#pragma once

#include <span>

#include "geometry/geometry.hpp"
#include "geometry/piece.hpp"

namespace foretick::detail {

[[nodiscard]] Measures disc_measures(double radius);
[[nodiscard]] Measures box_measures(Vec2 size);
[[nodiscard]] Measures ellipse_measures(Vec2 size);

/// Lines weigh nothing beside a piece with an area. Alone they weigh by their length, and their
/// mean length is their thickness.
[[nodiscard]] Measures measures_of(std::span<const Piece> pieces);

}  // namespace foretick::detail

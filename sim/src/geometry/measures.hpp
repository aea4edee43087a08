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

/// How an area, a mass or the length of a line is spread.
struct Spread {
  double weight = 0;
  Vec2 centroid{};
  double gyration_squared = 0;
};

/// Of the mass of pieces, some of which have an area. `densities` has one for each part.
[[nodiscard]] Spread spread_of_mass(std::span<const Piece> pieces,
                                    std::span<const double> densities);

/// The radius of the circle about `center` that holds the pieces.
[[nodiscard]] double reach_from(Vec2 center, std::span<const Piece> pieces);

}  // namespace foretick::detail

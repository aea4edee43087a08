#pragma once

#include <span>

#include "behavior/character/terrain.hpp"

namespace foretick::detail::walking {

/// What a place on an obstacle means to the character that meets it.
struct Surface {
  const Obstacle* obstacle = nullptr;
  double distance = 0;
  Vec2 point{};   ///< On the obstacle.
  Vec2 normal{};  ///< Unit, toward the character.
  Vec2 face{};    ///< The normal, or at a corner that of the obstacle's uppermost face there.
  bool is_footing = false;
  bool is_riser = false;  ///< The side of a one-way step: it may be climbed, but stops nothing.

  /// Set on a narrow ledge that is part of a slope too steep to stand on, as a pixel is: a normal
  /// of that slope.
  std::optional<Vec2> scree{};

  std::uint16_t part = 0;  ///< Of the obstacle's compound.
};

/// How the character came to a piece.
enum class Arrival : std::uint8_t { already_there, on_foot, in_flight };

/// A piece of the character, at or near a piece of an obstacle.
struct Meeting {
  const Obstacle& obstacle;
  double time;
  Vec2 position;
  const Convex& own;
  const Convex& piece;
  const Separation& separation;
  Arrival arrival;
};

/// The obstacles as one character feels them. No answer depends on how a shape is cut into pieces.
struct Senses {
  /// Empty where the character passes through.
  [[nodiscard]] std::optional<Surface> surface_of(const Meeting& meeting) const;

  const Figure& figure;
  std::span<const Obstacle> obstacles;
  const Obstacle* dropping_through = nullptr;
};

}  // namespace foretick::detail::walking

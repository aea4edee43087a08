#pragma once

#include <optional>

#include "geometry/convex.hpp"

namespace foretick::detail {

struct RayEntry {
  double distance = 0;
  Vec2 normal{};  ///< Unit, and out of the piece.
};

/// Where an endless ray from the origin, along a unit direction, first touches a hull or an ellipse
/// that it starts outside of. No ray passes between two pieces that share a corner.
[[nodiscard]] std::optional<RayEntry> ray_entry(Vec2 direction, const Convex& piece);

/// The same for a whole line, so that the distance may be negative.
[[nodiscard]] std::optional<RayEntry> line_entry(Vec2 direction, const Convex& piece);

}  // namespace foretick::detail

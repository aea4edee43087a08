#pragma once

// Conversions for programs that use Eigen. No other public header includes it.

#include <Eigen/Core>

#include "foretick/types.hpp"

namespace foretick {

[[nodiscard]] inline Eigen::Vector2d to_eigen(Vec2 vector) { return {vector.x, vector.y}; }

[[nodiscard]] inline Vec2 from_eigen(const Eigen::Vector2d& vector) {
  return {vector.x(), vector.y()};
}

}  // namespace foretick

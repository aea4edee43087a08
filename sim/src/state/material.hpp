#pragma once

namespace foretick::detail {

/// How a surface behaves, or two that touch.
struct Material {
  double restitution = 0;
  double friction = 0;
  double rolling_resistance = 0;
  double surface_speed = 0;
};

}  // namespace foretick::detail

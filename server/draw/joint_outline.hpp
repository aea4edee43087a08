#pragma once

// A joint's parts as lines. `resolution` is the length of a pixel, which sets their sizes.

#include <vector>

#include "draw/outline.hpp"

namespace foretick::server {

[[nodiscard]] Outline cord_outline(const JointFigure& joint, double resolution);
[[nodiscard]] std::vector<Outline> mark_outlines(const JointFigure& joint, double resolution);

}  // namespace foretick::server

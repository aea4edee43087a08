#pragma once

#include <vector>

#include "geometry/pixel_tree.hpp"

namespace foretick::detail {

/// A pixel, or its corner of least column and row.
struct Pixel {
  int column = 0;
  int row = 0;

  friend bool operator==(const Pixel&, const Pixel&) = default;
};

/// The corners of the outline of the first largest region of pixels that join side to side. It
/// never touches itself: a hollow that is open only across a corner is filled, like any hole.
/// The tree must have a solid pixel. This takes memory for each pixel of their bounds.
[[nodiscard]] std::vector<Pixel> largest_outline(const PixelTree& tree);

}  // namespace foretick::detail

#pragma once

#include <cstddef>
#include <vector>

#include "foretick/shape.hpp"

namespace foretick::server {

/// The closed outlines of a bitmap's solid regions and of their holes, in its pixels, wound so that
/// the nonzero rule fills them. Squares of `block` pixels count as one, solid if any of them is.
[[nodiscard]] std::vector<std::vector<Vec2>> mask_contours(const Bitmap& bitmap, std::size_t block);

}  // namespace foretick::server

#pragma once

#include "geometry/geometry.hpp"

namespace foretick::detail {

/// Whether both shapes are masks, with pixels of one size that are turned alike.
[[nodiscard]] bool are_aligned_masks(const Placed& a, const Placed& b);

/// For aligned masks: whether two pixels are more than `tolerance` deep in each other. It compares
/// 64 at a time.
[[nodiscard]] bool aligned_masks_overlap(const Placed& a, const Placed& b, double tolerance);

}  // namespace foretick::detail

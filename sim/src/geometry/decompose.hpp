#pragma once

#include <cstddef>
#include <vector>

#include "foretick/types.hpp"

namespace foretick::detail {

/// The corners of a closed outline.
using Ring = std::vector<Vec2>;

/// Cuts an outline of either winding along diagonals, into strictly convex rings that wind from +x
/// toward +y and have at most `most_corners` corners. Throws Error{invalid_argument}, with no
/// field, if the outline encloses nothing or meets itself.
[[nodiscard]] std::vector<Ring> decompose(const Ring& outline, std::size_t most_corners);

}  // namespace foretick::detail

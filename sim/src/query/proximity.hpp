#pragma once

#include "query/scope.hpp"

namespace foretick::detail {

/// The point of one piece of an entity that is closest to `point`. From inside the piece, or from
/// within rounding of it, that is `point` itself, with no normal.
[[nodiscard]] QueryHit closest_point(Vec2 point, EntityId id, const Placed& shape,
                                     std::uint32_t piece);

}  // namespace foretick::detail

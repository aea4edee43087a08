#pragma once

#include "query/scope.hpp"

namespace foretick::detail {

/// The point of one piece of an entity that is closest to `point`. From inside the piece, or from
/// within rounding of it, that is `point` itself, with no normal.
[[nodiscard]] QueryHit closest_point(Vec2 point, EntityId id, const Placed& shape,
                                     std::uint32_t piece);

/// The same for all of an entity, if that point is within `radius`. With a radius of 0, this is
/// the one rule for whether an entity contains a point.
[[nodiscard]] std::optional<QueryHit> closest_within(Vec2 point, double radius, EntityId id,
                                                     const Placed& shape);

}  // namespace foretick::detail

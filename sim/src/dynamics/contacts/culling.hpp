#pragma once

#include "dynamics/bodies/bodies.hpp"
#include "dynamics/bodies/coasting.hpp"

namespace foretick::detail {

/// What cheap bounds say of a pair that has no contact.
enum class CullResult { never_meet, start_apart, may_touch };

/// Most pairs stop here, so it reads as little as it can.
[[nodiscard]] CullResult cull(const Bodies& bodies, Pair pair, const CoastRules& coasting);

/// The same for two entities that fly freely.
[[nodiscard]] CullResult cull_free_legs(EntityView a, EntityView b, const Rules& rules);

/// If the bounding circles of two entities stay more than `margin` apart along their first legs,
/// the gap between them at the start; otherwise 0.
[[nodiscard]] double gap_if_clear(const MovingBody& a, const MovingBody& b, double margin,
                                  double dt);

}  // namespace foretick::detail

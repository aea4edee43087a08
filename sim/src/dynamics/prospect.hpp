#pragma once

#include "dynamics/bodies.hpp"
#include "dynamics/coasting.hpp"

namespace foretick::detail {

/// What cheap bounds say of a pair that has no contact.
enum class Prospect { never_meet, start_apart, may_touch };

/// Most pairs stop here, so it reads as little as it can.
[[nodiscard]] Prospect prospect_of(const Bodies& bodies, Pair pair, const CoastRules& coasting);

}  // namespace foretick::detail

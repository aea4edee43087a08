#pragma once

#include "foretick/world.hpp"
#include "state/state.hpp"

namespace foretick::detail {

[[nodiscard]] Overlaps find_overlaps(const State& state, const Rules& rules, const Limits& limits);

}  // namespace foretick::detail

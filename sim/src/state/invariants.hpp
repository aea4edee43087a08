#pragma once

#include <optional>
#include <string>

#include "state/state.hpp"

namespace foretick::detail {

/// Describes the first thing that is wrong with a state between two ticks, if anything is.
/// It costs a pass over every entity and contact, so it is for tests.
[[nodiscard]] std::optional<std::string> broken_invariant(const State& state, const Rules& rules);

}  // namespace foretick::detail

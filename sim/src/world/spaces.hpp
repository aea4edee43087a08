#pragma once

#include "foretick/space.hpp"
#include "world/history.hpp"

namespace foretick::detail {

/// The entities of `state`, with a few `changes`, in id order, laid over them.
[[nodiscard]] Space space_of(const Context& context, State state, std::vector<Change> changes);

/// The entities at a time since tick 0.
[[nodiscard]] Space space_at(const History& history, Ticks when);

}  // namespace foretick::detail

#pragma once

#include "foretick/snapshot.hpp"
#include "world/engine_state.hpp"

namespace foretick::detail {

void save_joints(const State& state, Snapshot& snapshot, EngineState& engine);

/// `state` holds the snapshot's entities. Throws Error{damaged_data}.
[[nodiscard]] Joints restored_joints(const Snapshot& snapshot, const EngineState& engine,
                                     const State& state, const Rules& rules);

}  // namespace foretick::detail

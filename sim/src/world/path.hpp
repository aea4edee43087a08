#pragma once

#include "world/forecast.hpp"

namespace foretick::detail {

[[nodiscard]] PathPoint path_point(const EntityState& state, double time_ms);

/// Adds to `path` the entity's way through one step.
void extend_path(const StepView& step, EntityId id, std::vector<PathPoint>& path);

}  // namespace foretick::detail

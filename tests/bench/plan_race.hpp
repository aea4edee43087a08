#pragma once

#include <vector>

#include "foretick/timeline.hpp"
#include "report.hpp"

namespace foretick::bench {

inline constexpr Ticks one_second{60};

/// Races a what-if against the plain way: copy the world, give it the plan, and step for a second.
/// A turn tries every plan of `plans`. Plain stepping costs the same for any, so it tries the last.
[[nodiscard]] Row race_plans(const World& world, const std::vector<Plan>& plans, int rounds);

}  // namespace foretick::bench

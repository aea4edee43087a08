#pragma once

#include <span>

#include "crowds/contest.hpp"

namespace foretick::bench {

/// Reports the contest's rows, and its stages if the run asks for them.
void report_contest(const Contest& contest, const Playthrough& outcome, const Run& run);

/// The mean tick against Box2D's, which must have raced.
[[nodiscard]] Row mean_tick_row(const Contest& contest, const Playthrough& outcome);

/// Has no target. `rows` is not empty.
[[nodiscard]] Row geometric_mean_row(std::span<const Row> rows);

}  // namespace foretick::bench

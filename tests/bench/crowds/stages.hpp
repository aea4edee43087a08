#pragma once

#include <iosfwd>

#include "crowds/contest.hpp"

namespace foretick::bench {

/// Prints Foretick's mean time in each stage, and the times of its slowest tick. Ticks are numbered
/// by the one that they start from, and the first timed is `first_tick`.
void print_stages(std::ostream& out, const Playthrough& outcome, int first_tick);

}  // namespace foretick::bench

#pragma once

#include "load/setup.hpp"

namespace foretick::bench {

/// Times a load after it has warmed up, and prints a row of the table. True if it held.
bool run_trial(const Setup& setup);
void print_trial_heading();

/// The most worlds that hold, to within a twentieth. `holds` is the result for `setup` itself.
[[nodiscard]] int most_worlds(Setup setup, bool holds);

/// Prints the server's memory under a load as time passes. True if it stayed flat.
[[nodiscard]] bool run_soak(const Setup& setup);

}  // namespace foretick::bench

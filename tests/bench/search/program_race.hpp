#pragma once

#include <optional>

#include "report.hpp"
#include "search/searches.hpp"

namespace foretick::bench {

/// A whole run of `foretick predict --what-if` for one entity, from reading its files to printing,
/// against copying and stepping for each plan. Each plan must be one `SetVelocity`, for a second.
/// Empty if the program is not built.
[[nodiscard]] std::optional<Row> race_program(const Search& search, int rounds);

}  // namespace foretick::bench

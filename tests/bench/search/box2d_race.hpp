#pragma once

#include <optional>

#include "report.hpp"
#include "search/searches.hpp"

namespace foretick::bench {

/// The time of a shot, against Box2D's. Empty if the benchmark was built without that.
[[nodiscard]] std::optional<Row> race_shots(Search search, int rounds);

}  // namespace foretick::bench

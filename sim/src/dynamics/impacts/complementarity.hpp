#pragma once

// Small linear complementarity problems: the impulses, none of which pulls, after which no point
// approaches, and each point that has one is at rest.

#include <array>
#include <span>

#include "math/function_ref.hpp"

namespace foretick::detail {

inline constexpr std::size_t max_unknowns = 64;

/// The change of approach at each of two points, for a unit impulse at each.
struct TwoResponses {
  double first = 0;
  double mutual = 0;
  double second = 0;
};

[[nodiscard]] std::array<double, 2> least_impulses(const TwoResponses& responses,
                                                   std::array<double, 2> approaches);

/// Replaces each point's speed of approach with its impulse. `response(i, j)` is symmetric,
/// positive where i = j, and may be singular: points that stand for each other share the load.
/// Impulses that are doubled keep the bodies' energy, unless the points jam, and cannot all be
/// stopped.
void solve_least_impulses(std::span<double> values,
                          FunctionRef<double(std::size_t, std::size_t)> response);

}  // namespace foretick::detail

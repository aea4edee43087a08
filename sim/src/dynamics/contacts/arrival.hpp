#pragma once

#include <optional>

#include "dynamics/contacts/pair_survey.hpp"

namespace foretick::detail {

/// Two bodies as they meet. Their legs start at that time.
struct Arrival {
  MovingBody a;
  MovingBody b;  ///< The image that `a` meets.
  Vec2 shift{};
};

/// Where the first legs of a pair that the solver is to have meet. There is none if an impact with
/// a third body comes first, which is then noted in the block's links: a contact would reach
/// through that body.
[[nodiscard]] std::optional<Arrival> find_arrival(const SurveyInput& input, Pair pair,
                                                  PairBlock& block);

/// Takes a constraint that was made at `time` back to the start of the tick.
void trace_back(const MovingBody& a, const MovingBody& b, double time, Constraint& constraint);

/// Whether the exact footprints of two first legs do.
[[nodiscard]] bool footprints_meet(const MovingBody& a, const MovingBody& b, const Rules& rules);

/// Whether the footprints that two bodies began the tick with meet, so that a repair of one finds
/// the other. The grid lists more pairs than that, and none of those may reach a result.
[[nodiscard]] bool are_found_together(const Bodies& bodies, Pair pair);

}  // namespace foretick::detail

#pragma once

#include <optional>

#include "dynamics/policy.hpp"
#include "narrowphase/sweep.hpp"

namespace foretick::detail {

/// The next thing that happens between two bodies: an impact, or the start or end of an overlap.
struct Encounter {
  double time = 0;
  Manifold manifold{};     ///< Empty for the end of an overlap.
  Vec2 shift{};            ///< Leads to the image of `b` that `a` met.
  bool is_tied = false;    ///< Other pieces may meet in the same instant.
  bool is_deadly = false;  ///< It is with a deadly part, in a pair that `is_partly_deadly`.
};

/// Depends on nothing but its arguments, so it is the same whichever island or thread asks.
/// Counts into `exact_tests` if the bounding circles meet.
[[nodiscard]] std::optional<Encounter> next_encounter(const MovingBody& a, const MovingBody& b,
                                                      Relation relation, const Rules& rules,
                                                      std::size_t* exact_tests = nullptr);

/// The manifolds of all the pieces that meet in an impact that `next_encounter` has found.
void find_ties(const MovingBody& a, const MovingBody& b, Relation relation,
               const Encounter& encounter, const Rules& rules, std::vector<Manifold>& manifolds);

/// Whether a passive pair that counts as touching has parted before the tick starts.
[[nodiscard]] bool starts_apart(const MovingBody& a, const MovingBody& b, const Rules& rules);

}  // namespace foretick::detail

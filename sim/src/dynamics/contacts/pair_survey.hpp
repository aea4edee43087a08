#pragma once

#include "dynamics/bodies/body_grid.hpp"
#include "dynamics/contacts/pair_block.hpp"

namespace foretick::detail {

struct SurveyInput {
  const Bodies& bodies;
  const BodyGrid& grid;

  /// If not, a sleeper is met by impacts alone, since its own supports are not in the solver.
  bool as_if_awake = false;
};

[[nodiscard]] inline bool is_dynamic_sleeper(const Bodies& bodies, Body body) {
  return !bodies.is_awake(body) && bodies.profile(body).motion == Motion::dynamic;
}

/// Appends one pair's contacts, if it has any, to the block. `stored` are the last tick's.
[[nodiscard]] CandidateNote survey_pair(const SurveyInput& input, Pair pair,
                                        std::span<const Contact> stored, PairBlock& block);

}  // namespace foretick::detail

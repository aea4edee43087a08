#pragma once

#include <cstddef>
#include <functional>

#include "report.hpp"

namespace foretick::bench {

/// What every suite is given.
struct Run {
  int rounds = 9;                        ///< The turns that each contender gets.
  std::size_t max_entities = 1'000'000;  ///< Larger cases are left out.
  std::function<void(const Row&)> report{};
};

void step_suite(const Run& run);
void pairs_suite(const Run& run);
void pile_suite(const Run& run);
void statics_suite(const Run& run);
void scale_suite(const Run& run);
void threads_suite(const Run& run);
void timeline_suite(const Run& run);
void what_if_suite(const Run& run);
void game_suite(const Run& run);

}  // namespace foretick::bench

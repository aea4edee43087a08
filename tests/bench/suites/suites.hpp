#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iosfwd>
#include <limits>
#include <string>
#include <vector>

#include "report.hpp"

namespace foretick::bench {

/// What every suite is given.
struct Run {
  int rounds = 9;                        ///< The turns that each contender gets.
  std::size_t max_entities = 1'000'000;  ///< Larger cases are left out.
  std::function<void(const Row&)> report{};

  std::vector<std::string> only{};  ///< The cases of `crowds` and `threads`. Default: all.
  int max_ticks = std::numeric_limits<int>::max();  ///< That a crowd is timed for.
  bool shuffle = false;                             ///< Whether crowds get their ids at random.
  bool chipmunk = true;                             ///< Whether it races on crowds.
  std::ostream* stages = nullptr;                   ///< Where crowds' stage times go, if anywhere.

  [[nodiscard]] bool wants(const std::string& name) const {
    return only.empty() || std::ranges::count(only, name) > 0;
  }
};

void step_suite(const Run& run);
void pairs_suite(const Run& run);
void pile_suite(const Run& run);
void crowds_suite(const Run& run);
void statics_suite(const Run& run);
void scale_suite(const Run& run);
void threads_suite(const Run& run);
void stop_suite(const Run& run);
void timeline_suite(const Run& run);
void what_if_suite(const Run& run);
void search_suite(const Run& run);
void game_suite(const Run& run);

}  // namespace foretick::bench

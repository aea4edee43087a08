#pragma once

#include <cstddef>
#include <vector>

namespace foretick {

struct GridLevel {
  double cell_size = 0;
  std::size_t entities = 0;
};

/// Wall-clock milliseconds spent in each stage of a tick.
struct StageTimes {
  double commands = 0;     ///< And behaviours.
  double grid = 0;         ///< Sweeping bounds and rebuilding the grid.
  double pairs = 0;        ///< Listing candidate pairs.
  double narrowphase = 0;  ///< Testing them.
  double solver = 0;       ///< Resting contacts.
  double impacts = 0;      ///< Islands of impacts and overlaps.
  double commit = 0;
};

/// The work that one step did. It is no part of a world's state, and may differ between machines.
struct StepStats {
  std::size_t awake = 0;            ///< Entities that the step moved or looked at.
  std::vector<GridLevel> levels{};  ///< The occupied levels of their grid, finest first.
  std::size_t candidates = 0;       ///< Pairs that left the grid.
  std::size_t exact_tests = 0;      ///< Candidates whose bounding circles met.
  std::size_t contacts = 0;         ///< Pairs of entities that touched during the tick.
  std::size_t islands = 0;
  StageTimes ms{};
  std::size_t solver_visits = 0;  ///< How often the solver went over a contact, in all its passes.
  std::size_t impact_visits = 0;  ///< Pairs looked at again because a body had been deflected.
  std::size_t joints = 0;         ///< Those that were awake.
};

}  // namespace foretick

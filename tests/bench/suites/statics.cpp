#include <algorithm>
#include <utility>

#include "race.hpp"
#include "scenes.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {
namespace {

constexpr std::size_t disc_count = 10'000;
constexpr std::size_t tile_count = 100'000;

/// Lays unit tiles in rings round the stage. That is harder than a block off to one side, which a
/// single test of bounds would dismiss.
void surround_with_tiles(World& world, double stage_side) {
  constexpr double gap = 20;
  const double middle = stage_side / 2;
  const std::size_t total = world.size() + tile_count;

  for (auto reach = static_cast<int>(middle + gap); world.size() < total; ++reach) {
    for (int along = -reach; along < reach; ++along) {
      for (const auto& [x, y] :
           {std::pair{along, -reach}, {reach, along}, {-along, reach}, {-reach, -along}}) {
        if (world.size() < total) {
          world.spawn(
              {.shape = Box{1, 1}, .position = {middle + x, middle + y}, .motion = Motion::fixed});
        }
      }
    }
  }
}

}  // namespace

void statics_suite(const Run& run) {
  if (disc_count > run.max_entities) {
    return;
  }

  const Workload workload = under_way(workloads::gas(disc_count));
  World bare = make_world(workload, one_thread);
  World tiled = make_world(workload, one_thread);
  surround_with_tiles(tiled, workload.side());
  step_by(bare, 5);
  step_by(tiled, 5);

  const auto ms = race({{[&] { tiled.step(); }}, {[&] { bare.step(); }}}, {run.rounds, 30});
  const bool same = std::ranges::all_of(
      bare.states(), [&](const EntityState& state) { return state == tiled.state(state.id); });

  run.report({.name = case_name(case_name("step: gas", disc_count) + " in", tile_count) + " tiles",
              .measured = ms[0],
              .baseline_name = "without the tiles",
              .baseline = ms[1],
              .figure = Figure::cost,
              .target = 1.2,
              .check = {same, same ? "equal states" : "the states differ"}});
}

}  // namespace foretick::bench

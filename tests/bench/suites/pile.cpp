#include <cmath>
#include <span>

#include "rivals.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {
namespace {

constexpr std::size_t heap_size = 10'000;

/// Each peer's default.
constexpr Effort heap_effort{.chipmunk_iterations = 10, .box2d_substeps = 4};

/// A solver can be made faster by letting the heap sag, so the heights must agree this well.
constexpr double height_tolerance = 0.02;

double mean_height(std::span<const EntityState> states) {
  double sum = 0;
  for (const EntityState& state : states) {
    sum += state.position.y;
  }
  return sum / static_cast<double>(states.size());
}

Check compare_heaps(const Workload& workload, std::span<const EntityState> own,
                    std::span<const EntityState> peer) {
  const std::size_t lost = count_lost(workload, own) + count_lost(workload, peer);
  const bool alike = std::abs(mean_height(own) / mean_height(peer) - 1) <= height_tolerance;
  return {lost == 0 && alike, std::to_string(lost) + " lost; mean heights " +
                                  rounded(mean_height(own)) + " and " + rounded(mean_height(peer))};
}

}  // namespace

void pile_suite(const Run& run) {
  if (heap_size > run.max_entities) {
    return;
  }

  const Workload workload = restless_pile(heap_size);
  World world = make_world(workload, one_thread);
  step_by(world, heap_forming_ticks);

  Rivals rivals(workload, heap_effort,
                tune_hash(as_in(workload, world), heap_effort.chipmunk_iterations));
  rivals.step_by(heap_forming_ticks);

  const auto result = rivals.race_against([&] { world.step(); }, {run.rounds, 10});
  const auto row_against = [&](const Rivals::Time& time, Figure figure) {
    return Row{.name = case_name("step: awake pile", heap_size),
               .measured = result.foretick_ms,
               .baseline_name = time.peer->name(),
               .baseline = time.ms,
               .figure = figure,
               .target = 1.5,
               .check = compare_heaps(workload, world.states(), time.peer->states())};
  };

  Row against_chipmunk = row_against(result.peers.front(), Figure::speedup);
  against_chipmunk.peers = result.named_times();
  run.report(against_chipmunk);
  if (result.peers.size() > 1) {
    run.report(row_against(result.peers.back(), Figure::cost));
  }
}

}  // namespace foretick::bench

#include <cmath>
#include <span>

#include "chipmunk_rival.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {
namespace {

constexpr std::size_t heap_size = 10'000;

/// Chipmunk's default.
constexpr int heap_iterations = 10;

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

  ChipmunkRival rival(workload, heap_iterations,
                      tune_hash(as_in(workload, world), heap_iterations));
  rival.step_by(heap_forming_ticks);

  const auto result = rival.race_against([&] { world.step(); }, {run.rounds, 5});
  run.report({.name = case_name("step: awake pile", heap_size),
              .measured = result.foretick_ms,
              .baseline_name = result.faster.name(),
              .baseline = result.chipmunk_ms,
              .target = 1.5,
              .check = compare_heaps(workload, world.states(), result.faster.states())});
}

}  // namespace foretick::bench

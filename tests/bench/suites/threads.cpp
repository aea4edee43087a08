#include <thread>

#include "race.hpp"
#include "scenes.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {
namespace {

/// Two worlds that share nothing show what the second core is worth at that time. On a virtual
/// machine it may be half of a core that the first is on too.
void step_side_by_side(World& first, World& second) {
  const std::jthread other([&] { second.step(); });
  first.step();
}

void race_threads(const Run& run, const std::string& name, const Workload& workload, int ticks) {
  World two = make_world(workload, {.threads = 2});
  step_by(two, ticks);
  World one = two;
  one.set_options(one_thread);
  World left = one;
  World right = one;

  const auto ms = race(
      {{[&] { two.step(); }}, {[&] { one.step(); }}, {[&] { step_side_by_side(left, right); }}},
      {run.rounds, 10, Clock::wall});
  run.report({.name = case_name("two threads: " + name, workload.entities.size()),
              .measured = ms[0],
              .baseline_name = "one thread",
              .baseline = ms[1],
              .target = 1.6,
              .check = same_hash(one.hash(), two.hash())});
  run.report({.name = case_name("a world on each thread: " + name, workload.entities.size()),
              .measured = ms[2] / 2,
              .baseline_name = "one thread",
              .baseline = ms[1],
              .check = same_hash(one.hash(), right.hash())});
}

}  // namespace

void threads_suite(const Run& run) {
  if (run.max_entities >= 100'000) {
    race_threads(run, "gas", workloads::gas(100'000), 30);
  }
  if (run.max_entities >= 10'000) {
    race_threads(run, "awake pile", restless_pile(10'000), heap_forming_ticks);
  }
}

}  // namespace foretick::bench

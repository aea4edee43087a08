#include "race.hpp"
#include "scenes.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {
namespace {

Row race_threads(const Run& run, const std::string& name, const Workload& workload, int ticks) {
  World two = make_world(workload, {.threads = 2});
  step_by(two, ticks);
  World one = two;
  one.set_options(one_thread);

  const auto ms =
      race({{[&] { two.step(); }}, {[&] { one.step(); }}}, {run.rounds, 10, Clock::wall});
  return {.name = case_name("two threads: " + name, workload.entities.size()),
          .measured = ms[0],
          .baseline_name = "one thread",
          .baseline = ms[1],
          .target = 1.6,
          .check = same_hash(one.hash(), two.hash())};
}

}  // namespace

void threads_suite(const Run& run) {
  if (run.max_entities >= 100'000) {
    run.report(race_threads(run, "gas", workloads::gas(100'000), 30));
  }
  if (run.max_entities >= 10'000) {
    run.report(race_threads(run, "awake pile", restless_pile(10'000), heap_forming_ticks));
  }
}

}  // namespace foretick::bench

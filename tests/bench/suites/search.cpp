#include <algorithm>

#include "memory.hpp"
#include "race.hpp"
#include "scenes.hpp"
#include "search/box2d_race.hpp"
#include "search/program_race.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {
namespace {

std::vector<Outcome> hashed_outcomes(const World& world, std::span<const Plan> plans,
                                     Rollout rollout) {
  rollout.hash = true;
  return world.roll_out(plans, rollout);
}

/// Plain stepping is told for nothing how far each plan must be played.
Row race_stepping(const Search& search, std::size_t count, int rounds) {
  const std::span<const Plan> plans = std::span(search.plans).first(count);
  std::vector<Outcome> outcomes;
  std::size_t equal = 0;

  const auto roll_out = [&] { outcomes = hashed_outcomes(search.world, plans, search.rollout); };
  const auto copy_and_step = [&] {
    equal = 0;
    for (std::size_t i = 0; i < count; ++i) {
      World copy = search.world;
      copy.schedule(plans[i].commands);
      const Duration end = Milliseconds(outcomes[i].time_ms);
      step_by(copy, static_cast<int>(end.in_ticks(copy.settings().tick_rate).whole - copy.tick()));
      equal += copy.hash() == outcomes[i].hash ? 1U : 0U;
    }
  };

  const auto ms = race({{roll_out}, {copy_and_step}}, {rounds});
  return {.name = case_name("rollouts: " + search.name + ",", count),
          .measured = ms[0],
          .baseline_name = "copying and stepping",
          .baseline = ms[1],
          .figure = Figure::cost,
          .target = 1.1,
          .check = {equal == count, std::to_string(equal) + " equal hashes"}};
}

void report_costs(const Run& run, const Search& search) {
  run.report(race_stepping(search, 1, run.rounds));
  run.report(race_stepping(search, search.plans.size(), run.rounds));
}

/// Against a tenth of the plans.
Row peak_memory(const Search& search) {
  std::vector<Outcome> outcomes;
  const auto megabytes_for = [&](std::size_t count) {
    forget_peak_memory();
    const double before = status_bytes("VmRSS:");
    outcomes = hashed_outcomes(search.world, std::span(search.plans).last(count), search.rollout);
    return (status_bytes("VmHWM:") - before) / 1e6;
  };

  const std::size_t few = search.plans.size() / 10;
  const double of_few = megabytes_for(few);
  const std::uint64_t last_hash = outcomes.back().hash;
  const double of_all = megabytes_for(search.plans.size());
  return {.name = case_name("rollouts' peak memory: plans", search.plans.size()),
          .measured = of_all,
          .unit = "MB",
          .baseline_name = case_name("plans", few),
          .baseline = of_few,
          .baseline_unit = "MB",
          .figure = Figure::cost,
          .target = 1.1,
          .check = same_hash(last_hash, outcomes.back().hash)};
}

Row race_two_threads(const Search& search, int rounds) {
  World two = search.world;
  two.set_options({.threads = 2});
  std::vector<Outcome> of_two;
  std::vector<Outcome> of_one;

  const auto ms =
      race({{[&] { of_two = hashed_outcomes(two, search.plans, search.rollout); }},
            {[&] { of_one = hashed_outcomes(search.world, search.plans, search.rollout); }}},
           {rounds, 1, Clock::wall});
  return {.name = "two threads: " + search.name,
          .measured = ms[0],
          .baseline_name = "one thread",
          .baseline = ms[1],
          .target = 1.8,
          .check = {of_one == of_two, of_one == of_two ? "equal outcomes" : "outcomes differ"}};
}

void report_if_raced(const Run& run, std::optional<Row> row, double target) {
  if (row) {
    row->target = target;
    run.report(*row);
  }
}

}  // namespace

void search_suite(const Run& run) {
  const int few_rounds = (run.rounds + 2) / 3;

  report_costs(run, pool_shots(50));
  report_costs(run, slingshot_shots(16));
  report_if_raced(run, race_shots(pool_shots(200), run.rounds), 3);
  report_if_raced(run, race_shots(pool_breaks(50), run.rounds), 3);
  report_if_raced(run, race_shots(slingshot_shots(50), run.rounds), 1);
  run.report(race_two_threads(pool_shots(1000), run.rounds));

  if (run.max_entities >= 1000) {
    report_costs(run, pokes_at_pile(1000, 8));
    report_costs(run, turns_in_gas(1000, 20, 8));  // These spread, and so change methods midway.
  }
  if (run.max_entities >= 10'000) {
    report_costs(run, turns_in_gas(10'000, 10'000, 8));

    const Search gas = turns_in_gas(10'000, 1, 1000);
    run.report(peak_memory(gas));
    report_if_raced(run, race_program(gas, few_rounds), 30);
    run.report(race_two_threads(gas, few_rounds));
  }
}

}  // namespace foretick::bench

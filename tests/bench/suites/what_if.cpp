#include <algorithm>

#include "foretick/timeline.hpp"
#include "inputs.hpp"
#include "plan_race.hpp"
#include "race.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {
namespace {

/// How far one input spreads varies widely, so a turn takes the mean of many.
std::vector<Plan> single_inputs(const Workload& workload) {
  InputSource inputs(workload);
  std::vector<Plan> plans(32);
  std::ranges::generate(plans, [&] { return Plan{{inputs.turn_any(0)}}; });
  return plans;
}

Row change_one(const Workload& workload, int rounds, double target) {
  Row row = race_plans(make_world(workload, one_thread), single_inputs(workload), rounds);
  row.name = case_name("what-if: gas", workload.entities.size());
  row.target = target;
  return row;
}

Row change_all(const Workload& workload, int rounds) {
  InputSource inputs(workload);
  Plan plan;
  for (const EntitySpec& entity : workload.entities) {
    plan.commands.push_back(inputs.turn(entity, 0));
  }

  Row row = race_plans(make_world(workload, one_thread), {plan}, rounds);
  row.name = case_name("what-if that changes all: gas", workload.entities.size());
  row.figure = Figure::cost;
  row.target = 1.4;
  return row;
}

Row poke_sleeping_pile(std::size_t count, int rounds) {
  // One heap sleeps only as a whole, and in a wide one small slides go on for long.
  constexpr int most_seconds = 120;
  World world = make_world(workloads::pile(count));
  const auto is_asleep = [&] { return std::ranges::all_of(world.states(), &EntityState::asleep); };
  while (!is_asleep() && world.tick() < most_seconds * one_second.whole) {
    step_by(world, one_second.whole);
  }

  world.set_options(one_thread);
  const EntityState top =
      std::ranges::max(world.states(), {}, [](const auto& state) { return state.position.y; });
  Row row = race_plans(world, {Plan{{Command{.action = SetVelocity{top.id, {1, -2}}}}}}, rounds);
  row.name = case_name("what-if: poke a sleeping pile", count);
  row.figure = Figure::cost;
  if (!is_asleep()) {
    row.check = {false, "the pile was still awake after " + std::to_string(most_seconds) + " s"};
  }
  return row;
}

/// Chains of five links that swing side by side, and never touch each other.
World swinging_chains(int count) {
  World world({.gravity = {0, -10}}, one_thread);
  for (int chain = 0; chain < count; ++chain) {
    EntityId last = 0;
    for (int link = 0; link < 5; ++link) {
      const Vec2 hinge{12.0 * chain + 0.6 * link, -0.8 * link};
      const EntityId id =
          world.spawn({.shape = Capsule{{0, 0}, {0.6, -0.8}, 0.1}, .position = hinge});
      world.add_joint({.a = std::exchange(last, id), .b = id, .anchor = hinge});
    }
  }
  return world;
}

/// Against stepping a world that holds only the mechanism that is pushed.
Row push_one_mechanism(int count, int rounds) {
  const Plan plan{{Command{.action = SetVelocity{3, {2, 1}}}}};
  Row row = race_plans(swinging_chains(count), {plan}, rounds);
  row.name = case_name("what-if: push one mechanism of", static_cast<std::size_t>(count));
  row.baseline = race_plans(swinging_chains(1), {plan}, rounds).baseline;
  row.baseline_name = "stepping that one alone";
  row.figure = Figure::cost;
  return row;
}

Row race_batches(const Workload& workload, int rounds) {
  const std::vector<Plan> plans = single_inputs(workload);
  const Timeline two(make_world(workload, {.threads = 2}));
  const Timeline one(make_world(workload, one_thread));
  std::vector<Branch> of_two;
  std::vector<Branch> of_one;

  const auto ms =
      race({{[&] { of_two = two.what_if(plans); }}, {[&] { of_one = one.what_if(plans); }}},
           {rounds, 2, Clock::wall});
  return {.name = case_name("two threads: 32 what-ifs, gas", workload.entities.size()),
          .measured = ms[0],
          .baseline_name = "one thread",
          .baseline = ms[1],
          .target = 1.6,
          .check = same_hash(of_two.back().hash(one_second), of_one.back().hash(one_second))};
}

}  // namespace

void what_if_suite(const Run& run) {
  // A turn of the larger cases takes about a second.
  const int few_rounds = (run.rounds + 2) / 3;

  if (run.max_entities >= 10'000) {
    const Workload gas = under_way(workloads::gas(10'000));
    run.report(change_one(gas, run.rounds, 30));
    run.report(change_all(gas, run.rounds));
    run.report(race_batches(gas, run.rounds));
    run.report(push_one_mechanism(1000, few_rounds));
    run.report(poke_sleeping_pile(10'000, few_rounds));
  }
  if (run.max_entities >= 100'000) {
    run.report(change_one(under_way(workloads::gas(100'000)), few_rounds, 200));
  }
}

}  // namespace foretick::bench

#include "foretick/timeline.hpp"

#include <malloc.h>

#include <tuple>

#include "inputs.hpp"
#include "peers/box2d_world.hpp"
#include "plan_race.hpp"
#include "race.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {
namespace {

constexpr int ticks_per_turn = 8;

/// What the allocator has handed out and not got back.
double allocated_bytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// Plain steps of a world that gets each tick's input on time.
Contender plain_steps(World& world, InputSource& inputs) {
  return {.run = [&] { world.step(); },
          .prepare = [&] { world.schedule(inputs.turn_any(world.tick())); }};
}

Row memory_row(const std::string& name, const Timeline& timeline, std::size_t count, double bytes) {
  const auto ticks = static_cast<double>(timeline.last_tick() - timeline.first_tick() + 1);
  const double entity_ticks = ticks * static_cast<double>(count);
  const auto own_count = static_cast<double>(timeline.memory_bytes());

  // Near its budget a timeline drops frames, and would seem to need less for each.
  const bool keeps_all = own_count < 0.9 * static_cast<double>(Window{}.memory_budget);
  return {.name = case_name("bytes an entity a tick: " + name, count),
          .measured = bytes / 1e6,
          .unit = "MB",
          .baseline_name = "entities times kept ticks",
          .baseline = entity_ticks / 1e6,
          .baseline_unit = "M",
          .figure = Figure::cost,
          .target = 160,
          .check = {keeps_all, "by its own count " + rounded(own_count / entity_ticks) +
                                   (keeps_all ? "" : ", at its budget")}};
}

/// Reports an advance with an input each tick, and returns the memory that the timeline then holds.
Row race_advances(const Run& run, const std::string& name, const Workload& workload) {
  const std::size_t count = workload.entities.size();
  World world = make_world(workload, one_thread);
  InputSource world_inputs(workload);
  InputSource inputs(workload);
  step_by(world, 1);

  const double bytes_before = allocated_bytes();
  Timeline timeline(world);
  const Contender advance{[&] {
    timeline.submit(inputs.turn_any(timeline.tick()));
    timeline.advance();
  }};
  const std::vector contenders{advance, plain_steps(world, world_inputs)};

  // Every frame of the window must carry its share of repairs before the clock starts.
  const auto window_ticks = static_cast<int>(timeline.last_tick() - timeline.tick());
  std::ignore = race(contenders, {1, window_ticks});
  const auto ms = race(contenders, {run.rounds, ticks_per_turn});

  run.report({.name = case_name("input and advance: " + name, count),
              .measured = ms[0],
              .baseline_name = "a plain step",
              .baseline = ms[1],
              .figure = Figure::cost,
              .target = count < 100'000 ? 5 : 3,
              .check = same_hash(timeline.hash(), world.hash())});
  return memory_row(name, timeline, count, allocated_bytes() - bytes_before);
}

/// Both sides take an input, move on a tick, and know the next second. Box2D must step through it.
void race_forecasts(const Run& run, const Workload& workload) {
  const auto box2d = Box2dWorld::make(workload, 1);
  if (!box2d) {
    return;
  }
  InputSource inputs(workload);
  InputSource box2d_inputs(workload);
  Timeline timeline(make_world(workload, one_thread), {.future = one_second});

  const Contender advance{[&] {
    for (int tick = 0; tick < ticks_per_turn; ++tick) {
      timeline.submit(inputs.turn_any(timeline.tick()));
      timeline.advance();
    }
  }};
  const Contender resimulate{[&] {
    const auto input = std::get<SetVelocity>(box2d_inputs.turn_any(0).action);
    box2d->set_velocity(input.id, input.velocity);
    box2d->step();
    box2d->forecast(one_second.whole);
  }};

  std::ignore = race({advance}, {1, one_second.whole / ticks_per_turn + 1});
  const auto ms = race({advance, resimulate}, {2 * run.rounds});
  const std::size_t lost =
      count_lost(workload, box2d->states()) + count_lost(workload, timeline.world().states());
  run.report({.name = case_name("forecast of a second: gas", workload.entities.size()),
              .measured = ms[0] / ticks_per_turn,
              .baseline_name = box2d->name(),
              .baseline = ms[1],
              .target = 150,
              .check = {lost == 0, std::to_string(lost) + " lost"},
              .peers = {{box2d->name(), ms[1]}}});
}

Row race_late_inputs(const Run& run, const Workload& workload) {
  constexpr int lateness = 8;
  World world = make_world(workload, one_thread);
  InputSource world_inputs(workload);
  InputSource inputs(workload);

  Timeline timeline(world, {.future = Ticks{0}});
  for (int tick = 1; tick < lateness; ++tick) {
    timeline.advance();
  }

  const Contender late{.run = [&] { timeline.submit(inputs.turn_any(timeline.tick() - lateness)); },
                       .prepare = [&] { timeline.advance(); }};
  const auto ms = race({late, plain_steps(world, world_inputs)}, {run.rounds, ticks_per_turn});
  step_by(world, lateness - 1);

  return {.name = case_name("input 8 ticks late: gas", workload.entities.size()),
          .measured = ms[0],
          .baseline_name = "a plain step",
          .baseline = ms[1],
          .figure = Figure::cost,
          .target = 1,
          .check = same_hash(timeline.hash(), world.hash())};
}

}  // namespace

void timeline_suite(const Run& run) {
  for (const std::size_t count : {10'000U, 100'000U}) {
    if (count <= run.max_entities) {
      run.report(race_advances(run, "gas", under_way(workloads::gas(count))));
      race_advances(run, "bullets", under_way(workloads::bullets(count)));
    }
  }

  if (run.max_entities >= 10'000) {
    const Workload gas = under_way(workloads::gas(10'000));
    race_forecasts(run, gas);
    run.report(race_late_inputs(run, gas));
  }
}

}  // namespace foretick::bench

#include <algorithm>
#include <ctime>

#include "foretick/error.hpp"
#include "race.hpp"
#include "scenes.hpp"
#include "suites/suites.hpp"
#include "workloads/crowds.hpp"

namespace foretick::bench {
namespace {

double processor_ms() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// How long a step goes on after its check has turned true, which it does `after_ms` into it.
double overrun_ms(World& world, double after_ms) {
  const double deadline = processor_ms() + after_ms;
  world.set_stop_check([=] { return processor_ms() >= deadline; });
  try {
    world.step();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::cancelled) {
      throw;
    }
  }
  return processor_ms() - deadline;
}

Row slowest_stop(const std::string& name, const Workload& workload, int ticks) {
  constexpr int stops = 9;
  World world = make_world(workload, one_thread);
  step_by(world, ticks);

  // A copy has no scratch memory yet, and nor has a world that was just stopped.
  World whole = world;
  const double tick_ms = time_once([&] { whole.step(); }, Clock::thread);

  double slowest = 0;
  int unchanged = 0;
  for (int stop = 0; stop < stops; ++stop) {
    World copy = world;
    slowest = std::max(slowest, overrun_ms(copy, tick_ms * stop / (stops + 1)));
    unchanged += copy.hash() == world.hash() ? 1 : 0;
  }
  return {.name = "slowest stop: " + name,
          .measured = slowest,
          .baseline_name = "the whole tick",
          .baseline = tick_ms,
          .figure = Figure::cost,
          .check = {unchanged > stops / 2, std::to_string(unchanged) + " of " +
                                               std::to_string(stops) + " left unchanged"}};
}

Workload seekers(std::size_t count) {
  Workload workload = workloads::gas(count);
  for (EntitySpec& entity : std::span(workload.entities).subspan(1)) {
    entity.behaviors = {Seek{.target = {.id = workload.entities.front().id}, .speed = 1}};
  }
  return workload;
}

}  // namespace

void stop_suite(const Run& run) {
  constexpr int ticks_into_the_wall = 120;
  if (run.max_entities >= 10'000) {
    run.report(slowest_stop("smash", workloads::smash().workload, ticks_into_the_wall));
  }
  if (run.max_entities >= 300'000) {
    run.report(slowest_stop(case_name("seeking gas", 300'000), seekers(300'000), 1));
  }
  if (run.max_entities >= 1'000'000) {
    run.report(slowest_stop(case_name("gas", 1'000'000), workloads::gas(1'000'000), 10));
  }
}

}  // namespace foretick::bench

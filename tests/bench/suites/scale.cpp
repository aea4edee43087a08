#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <stdexcept>
#include <string>

#include "math/parallel.hpp"
#include "race.hpp"
#include "scenes.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {
namespace {

constexpr std::size_t million = 1'000'000;

/// The ticks after which a gas collides at its steady rate.
constexpr int mixing_ticks = 30;

/// A line of /proc/self/status, such as "VmRSS:".
double status_bytes(const std::string& key) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == key && status >> kibibytes) {
      return 1024 * kibibytes;
    }
  }
  throw std::runtime_error("/proc/self/status has no " + key);
}

/// Gives freed memory back to the system, and has it count the peak afresh.
void forget_peak_memory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
}

World mixed_gas(std::size_t count) {
  World world = make_world(workloads::gas(count), one_thread);
  step_by(world, mixing_ticks);
  return world;
}

Check none_lost(const World& world, std::size_t count) {
  return {world.size() == count, std::to_string(count - world.size()) + " lost"};
}

void report_a_million(const Run& run) {
  forget_peak_memory();
  const double bytes_before = status_bytes("VmRSS:");
  World large = mixed_gas(million);
  forget_peak_memory();
  step_by(large, mixing_ticks);

  run.report({.name = case_name("peak bytes an entity: gas", million),
              .measured = (status_bytes("VmHWM:") - bytes_before) / 1e6,
              .unit = "MB",
              .baseline_name = "entities",
              .baseline = 1,
              .baseline_unit = "M",
              .figure = Figure::cost,
              .target = 400,
              .check = none_lost(large, million)});

  World small = mixed_gas(million / 10);
  step_by(small, mixing_ticks);
  const auto ms = race({{[&] { large.step(); }}, {[&] { small.step(); }}}, {run.rounds, 4});
  run.report({.name = case_name("step: gas", million),
              .measured = ms[0],
              .baseline_name = case_name("gas", million / 10),
              .baseline = ms[1],
              .figure = Figure::cost,
              .target = 15,
              .check = none_lost(large, million)});
}

Row slowest_tick(std::size_t count) {
  World world = mixed_gas(count);
  std::vector<double> ticks(600);
  std::ranges::generate(ticks, [&] { return race({{[&] { world.step(); }}}, {}).front(); });

  return {.name = case_name("slowest tick in 600: gas", count),
          .measured = std::ranges::max(ticks),
          .baseline_name = "the median tick",
          .baseline = median(ticks),
          .figure = Figure::cost,
          .target = 3,
          .check = none_lost(world, count)};
}

/// Measured on one thread: the CPU time outside all passes that more threads would share.
Row serial_share(const std::string& name, const Workload& workload, int ticks_before, int rounds) {
  World world = make_world(workload, one_thread);
  step_by(world, ticks_before);

  std::vector<double> whole;
  std::vector<double> serial;
  for (int tick = 0; tick < 5 * rounds; ++tick) {
    detail::ParallelTimer timer;
    whole.push_back(race({{[&] { world.step(); }}}, {}).front());
    serial.push_back(whole.back() - Milliseconds(timer.elapsed()).count());
  }
  return {.name = case_name("serial share: " + name, workload.entities.size()),
          .measured = median(serial),
          .baseline_name = "the whole step",
          .baseline = median(whole),
          .figure = Figure::cost,
          .target = workload.entities.size() >= 100'000 ? std::optional(0.05) : std::nullopt,
          .check = none_lost(world, workload.entities.size())};
}

}  // namespace

void scale_suite(const Run& run) {
  if (run.max_entities >= million) {
    report_a_million(run);
  }
  if (run.max_entities >= 100'000) {
    run.report(serial_share("gas", workloads::gas(100'000), mixing_ticks, run.rounds));
  }
  if (run.max_entities >= 10'000) {
    run.report(serial_share("awake pile", restless_pile(10'000), heap_forming_ticks, run.rounds));
    run.report(slowest_tick(10'000));
  }
}

}  // namespace foretick::bench

#include <algorithm>
#include <string>

#include "foretick/io/scene.hpp"
#include "memory.hpp"
#include "parallel_timer.hpp"
#include "race.hpp"
#include "scenes.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {
namespace {

constexpr std::size_t million = 1'000'000;

/// The ticks after which a gas collides at its steady rate.
constexpr int mixing_ticks = 30;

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

std::string scene_of_discs(std::size_t count) {
  std::string text = R"({"entities": [)";
  for (std::size_t disc = 0; disc < count; ++disc) {
    text += R"({"shape": {"circle": {"radius": 0.5}}, "velocity": [1, 2], "position": [)" +
            std::to_string(disc % 1000 * 2) + ',' + std::to_string(disc / 1000 * 2) + "]},";
  }
  return text + "]}";
}

/// Against a scene with a tenth of the entities.
void report_loading(const Run& run, std::size_t count) {
  const std::string large = scene_of_discs(count);
  const std::string small = scene_of_discs(count / 10);
  const auto load = [](const std::string& text) { return io::parse_scene(text, one_thread).world; };
  const auto peak_megabytes = [&](const std::string& text) {
    forget_peak_memory();
    const double before = status_bytes("VmRSS:");
    const World world = load(text);
    return (status_bytes("VmHWM:") - before) / 1e6;
  };

  const double small_megabytes = peak_megabytes(small);
  const double large_megabytes = peak_megabytes(large);
  const auto ms = race({{[&] { load(large); }}, {[&] { load(small); }}}, {run.rounds});
  const Check check = none_lost(load(large), count);
  run.report({.name = case_name("loading: scene", count),
              .measured = ms[0],
              .baseline_name = case_name("scene", count / 10),
              .baseline = ms[1],
              .figure = Figure::cost,
              .check = check});
  run.report({.name = case_name("peak memory of loading: scene", count),
              .measured = large_megabytes,
              .unit = "MB",
              .baseline_name = case_name("scene", count / 10),
              .baseline = small_megabytes,
              .baseline_unit = "MB",
              .figure = Figure::cost,
              .check = check});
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
    const double parallel =
        parallel_time_of([&] { whole.push_back(race({{[&] { world.step(); }}}, {}).front()); });
    serial.push_back(whole.back() - parallel);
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
    report_loading(run, 100'000);
  }
  if (run.max_entities >= 10'000) {
    run.report(serial_share("awake pile", restless_pile(10'000), heap_forming_ticks, run.rounds));
    run.report(slowest_tick(10'000));
  }
}

}  // namespace foretick::bench

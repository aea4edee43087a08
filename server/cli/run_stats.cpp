#include "cli/run_stats.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "output/standard_output.hpp"
#include "output/table.hpp"
#include "output/text.hpp"

namespace foretick::server {
namespace {

constexpr std::array counts{
    std::pair{"awake", &StepStats::awake},
    std::pair{"candidates", &StepStats::candidates},
    std::pair{"exact_tests", &StepStats::exact_tests},
    std::pair{"contacts", &StepStats::contacts},
    std::pair{"islands", &StepStats::islands},
    std::pair{"joints", &StepStats::joints},
};

constexpr std::array stages{
    std::pair{"commands", &StageTimes::commands},
    std::pair{"grid", &StageTimes::grid},
    std::pair{"pairs", &StageTimes::pairs},
    std::pair{"narrowphase", &StageTimes::narrowphase},
    std::pair{"solver", &StageTimes::solver},
    std::pair{"impacts", &StageTimes::impacts},
    std::pair{"commit", &StageTimes::commit},
};

}  // namespace

void RunStats::add(const StepStats& step, double step_ms) {
  ++ticks_;
  step_ms_ += step_ms;
  slowest_step_ms_ = std::max(slowest_step_ms_, step_ms);
  total_.levels = step.levels;
  for (const auto& [name, count] : counts) {
    total_.*count += step.*count;
  }
  for (const auto& [name, stage] : stages) {
    total_.ms.*stage += step.ms.*stage;
  }
}

void RunStats::write(JsonWriter& json) const {
  json.key("stats").object([&] {
    json.member("ticks", ticks_);
    json.member("step_ms", step_ms_);
    json.member("slowest_step_ms", slowest_step_ms_);
    json.key("stage_ms").object([&] {
      for (const auto& [name, stage] : stages) {
        json.member(name, total_.ms.*stage);
      }
    });
    for (const auto& [name, count] : counts) {
      json.member(name, total_.*count);
    }
    json.key("levels").objects(total_.levels, [&](const GridLevel& level) {
      json.member("cell_size", level.cell_size);
      json.member("entities", level.entities);
    });
  });
}

void RunStats::print_tables() const {
  if (ticks_ == 0) {
    return;
  }
  const auto mean = [&](double sum) { return rounded(sum / static_cast<double>(ticks_)); };

  Table work({{"work", Align::left}, {"in all"}, {"per tick"}});
  for (const auto& [name, count] : counts) {
    work.add({name, std::to_string(total_.*count), mean(static_cast<double>(total_.*count))});
  }
  work.add({"step ms", rounded(step_ms_), mean(step_ms_)});
  for (const auto& [name, stage] : stages) {
    work.add({std::string("  ") + name, rounded(total_.ms.*stage), mean(total_.ms.*stage)});
  }
  print_paragraph(work.text());

  Table grid({{"grid cell size"}, {"entities in the last tick"}});
  for (const GridLevel& level : total_.levels) {
    grid.add({rounded(level.cell_size), std::to_string(level.entities)});
  }
  print_paragraph(grid.text());
}

}  // namespace foretick::server

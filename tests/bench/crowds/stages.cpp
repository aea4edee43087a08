#include "crowds/stages.hpp"

#include <array>
#include <iomanip>
#include <ostream>
#include <span>
#include <sstream>
#include <string>

namespace foretick::bench {
namespace {

struct StageField {
  const char* name;
  double StageTimes::*ms;
};

constexpr std::array stage_fields{
    StageField{"commands", &StageTimes::commands},
    StageField{"grid", &StageTimes::grid},
    StageField{"pairs", &StageTimes::pairs},
    StageField{"narrowphase", &StageTimes::narrowphase},
    StageField{"solver", &StageTimes::solver},
    StageField{"impacts", &StageTimes::impacts},
    StageField{"commit", &StageTimes::commit},
};

std::string mean_stages_line(const std::string& label, std::span<const StageTimes> ticks) {
  std::ostringstream line;
  line << "    " << std::left << std::setw(26) << label << std::right << std::fixed
       << std::setprecision(3);
  for (const StageField& field : stage_fields) {
    double sum = 0;
    for (const StageTimes& tick : ticks) {
      sum += tick.*field.ms;
    }
    line << "  " << field.name << std::setw(9) << sum / static_cast<double>(ticks.size());
  }
  return line.str();
}

}  // namespace

void print_stages(std::ostream& out, const Playthrough& outcome, int first_tick) {
  const std::size_t slowest = outcome.own.slowest_tick();
  const std::string number = std::to_string(first_tick + static_cast<int>(slowest));
  out << mean_stages_line("wall ms, mean", outcome.stages) << '\n'
      << mean_stages_line("wall ms, from tick " + number, {&outcome.stages[slowest], 1}) << '\n'
      << std::flush;
}

}  // namespace foretick::bench

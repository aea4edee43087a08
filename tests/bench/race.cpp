#include "race.hpp"

#include <algorithm>
#include <ctime>
#include <numeric>

namespace foretick::bench {
namespace {

double now_ms(Clock clock) {
  timespec time{};
  clock_gettime(clock == Clock::thread ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

double take_turn(const Contender& contender, const Schedule& schedule) {
  double total = 0;
  for (int run = 0; run < schedule.runs_per_turn; ++run) {
    if (contender.prepare) {
      contender.prepare();
    }
    total += time_once(contender.run, schedule.clock);
  }
  return total / schedule.runs_per_turn;
}

}  // namespace

double time_once(const std::function<void()>& run, Clock clock) {
  const double start = now_ms(clock);
  run();
  return now_ms(clock) - start;
}

double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::vector<double> race(const std::vector<Contender>& contenders, const Schedule& schedule) {
  std::vector<std::vector<double>> turns(contenders.size());
  for (int round = 0; round < schedule.rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      turns[i].push_back(take_turn(contenders[i], schedule));
    }
  }

  std::vector<double> medians(turns.size());
  std::ranges::transform(turns, medians.begin(), median);
  return medians;
}

}  // namespace foretick::bench

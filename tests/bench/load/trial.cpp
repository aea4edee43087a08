#include "load/trial.hpp"

#include <algorithm>
#include <cstdio>

#include "load/load.hpp"

namespace foretick::bench {
namespace {

using std::chrono::steady_clock;

constexpr std::chrono::seconds warm_up{2};
constexpr std::chrono::milliseconds between_probes{10};
constexpr int server_world_limit = 256;

/// What happened between two readings. Shares are of what was due.
struct Interval {
  Interval(const Reading& first, const Reading& last, const Setup& setup) {
    const double seconds = (last.time - first.time).count();
    const double dropped = last.dropped_ticks - first.dropped_ticks;
    late = (last.late_ticks - first.late_ticks + dropped) / (last.ticks - first.ticks + dropped);
    receipts = (last.receipts - first.receipts) / (seconds * setup.worlds * match_tick_rate);
    updates =
        (last.updates - first.updates) /
        (seconds * (setup.worlds * match_watch_rate + setup.spectators() * setup.spectator_rate));
    server_cores = (last.server_cpu_seconds - first.server_cpu_seconds) / seconds;
    client_cores = (last.client_cpu_seconds - first.client_cpu_seconds) / seconds;
    is_sound = last.faults == 0;
  }

  /// A server must not keep its clocks on time by neglecting its callers.
  [[nodiscard]] bool holds() const {
    return is_sound && late < 0.01 && receipts >= 0.99 && updates >= 0.99;
  }

  double late = 0;
  double receipts = 0;
  double updates = 0;
  double server_cores = 0;
  double client_cores = 0;
  bool is_sound = false;
};

Seconds time_of(const std::function<void()>& call) {
  const auto start = steady_clock::now();
  call();
  return steady_clock::now() - start;
}

struct Probes {
  Percentiles predict;
  Percentiles empty;
};

// The two take turns after equal pauses, so both meet the same load.
Probes probe(const std::string& address, const Setup& setup) {
  Connection connection(address);
  v1::PredictRequest predict;
  predict.set_ms(match_future_ms);
  predict.add_ids(1);
  v1::DeleteWorldResponse nothing;
  connection.call("/grpc.health.v1.Health/Check", nothing, nothing);

  Latencies predictions;
  Latencies empty_calls;
  const auto end = steady_clock::now() + setup.length;
  for (int turn = 0; steady_clock::now() < end; ++turn) {
    predict.set_world(match_name(turn % setup.worlds));
    std::this_thread::sleep_for(between_probes);
    predictions.add(time_of([&] { connection.ask<v1::PredictResponse>(predict); }));

    nothing.Clear();
    std::this_thread::sleep_for(between_probes);
    empty_calls.add(
        time_of([&] { connection.call("/grpc.health.v1.Health/Check", nothing, nothing); }));
  }
  return {predictions.take(), empty_calls.take()};
}

}  // namespace

void print_trial_heading() {
  std::puts(
      "                           ticks   inputs  updates       cores     server"
      "  input to update ms       Predict ms    empty call ms\n"
      "store   worlds watchers     late    filed     seen  server client threads"
      "       median    p99    median    p99    median    p99");
}

bool run_trial(const Setup& setup) {
  Load load(setup);
  std::this_thread::sleep_for(warm_up);

  const Reading first = load.read();
  const Probes probes = probe(load.server().grpc_address(), setup);
  const Reading last = load.read();
  const Interval interval(first, last, setup);

  std::printf("%-7s %6d %8d %7.2f%% %7.1f%% %7.1f%% %7.2f %6.2f %7ld   ",
              setup.data_parent ? "SQLite" : "memory", setup.worlds,
              setup.worlds + setup.spectators(), 100 * interval.late, 100 * interval.receipts,
              100 * interval.updates, interval.server_cores, interval.client_cores,
              load.server().threads());
  for (const Percentiles& times : {last.input_to_update, probes.predict, probes.empty}) {
    std::printf(" %9.2f %6.2f", times.median, times.p99);
  }
  std::printf("  %s\n",
              interval.holds() ? "holds" : (interval.is_sound ? "falls behind" : "calls failed"));
  std::fflush(stdout);
  return interval.holds();
}

int most_worlds(Setup setup, bool holds) {
  int held = holds ? setup.worlds : 0;
  int failed = holds ? server_world_limit + 1 : setup.worlds;
  while (failed - held > std::max(1, held / 20)) {
    const int middle = (held + failed) / 2;
    setup.worlds = held == 0 ? middle : std::min(middle, held + (held + 1) / 2);
    (run_trial(setup) ? held : failed) = setup.worlds;
  }
  return held;
}

bool run_soak(const Setup& setup) {
  constexpr int samples = 20;
  constexpr int settled = samples / 5;
  constexpr double most_growth = 0.05;

  Load load(setup);
  const auto start = steady_clock::now();
  std::puts("seconds  resident MiB  stored MiB  ticks late  inputs filed");
  std::vector<double> resident;
  Reading before = load.read();
  for (int sample = 1; sample <= samples; ++sample) {
    const Seconds time = Seconds(setup.length) * sample / samples;
    std::this_thread::sleep_until(start + time);
    const Reading now = load.read();
    const Interval interval(std::exchange(before, now), now, setup);
    resident.push_back(load.server().resident_mib());
    std::printf("%7.0f %13.1f %11.1f %10.2f%% %12.1f%%\n", time.count(), resident.back(),
                load.server().stored_mib(), 100 * interval.late, 100 * interval.receipts);
    std::fflush(stdout);
  }

  const double growth = resident.back() / resident[settled - 1] - 1;
  std::printf("Memory changed by %+.1f%% after the first fifth, and %.0f calls failed.\n",
              100 * growth, before.faults);
  return growth < most_growth && before.faults == 0;
}

}  // namespace foretick::bench

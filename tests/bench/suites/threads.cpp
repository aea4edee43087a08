#include <atomic>
#include <chrono>
#include <string>
#include <thread>

#include "race.hpp"
#include "scenes.hpp"
#include "suites/suites.hpp"
#include "workloads/crowds.hpp"

namespace foretick::bench {
namespace {

/// By then the boxes of `washer` have landed.
constexpr int washer_landing_ticks = 100;

/// Two worlds that share nothing show what the second core is worth at that time. On a virtual
/// machine it may be half of a core that the first is on too.
void step_side_by_side(World& first, World& second) {
  const std::jthread other([&] { second.step(); });
  first.step();
}

/// How long a cache line takes from one core to the other. A virtual machine's cores are moved
/// about, and this is several times longer while they share no cache.
long hand_over_ns() {
  constexpr int turns = 20'000;
  std::atomic<int> turn = 0;
  const auto play = [&](int first) {
    for (int own = first; own < turns; own += 2) {
      for (int spins = 0; turn.load() != own; ++spins) {
        if (spins > 1000) {
          std::this_thread::yield();
        }
      }
      turn = own + 1;
    }
  };
  const std::jthread other(play, 1);
  const auto start = std::chrono::steady_clock::now();
  play(0);
  return (std::chrono::steady_clock::now() - start) / std::chrono::nanoseconds(turns);
}

void race_threads(const Run& run, const std::string& name, const Workload& workload, int ticks) {
  World two = make_world(workload, {.threads = 2});
  step_by(two, ticks);
  World one = two;
  one.set_options(one_thread);
  World left = one;
  World right = one;

  const long before = hand_over_ns();
  const auto ms = race(
      {{[&] { two.step(); }}, {[&] { one.step(); }}, {[&] { step_side_by_side(left, right); }}},
      {run.rounds, 10, Clock::wall});
  Check check = same_hash(one.hash(), two.hash());
  check.detail += "; core to core " + std::to_string(before) + " ns before, " +
                  std::to_string(hand_over_ns()) + " after";
  run.report({.name = "two threads: " + name,
              .measured = ms[0],
              .baseline_name = "one thread",
              .baseline = ms[1],
              .target = 1.6,
              .check = check});
  run.report({.name = "a world on each thread: " + name,
              .measured = ms[2] / 2,
              .baseline_name = "one thread",
              .baseline = ms[1],
              .check = same_hash(one.hash(), right.hash())});
}

void race_threads_on_crowd(const Run& run, const workloads::NamedCrowd& named, int ticks) {
  if (!run.wants(named.name)) {
    return;
  }
  const Workload workload = named.make().workload;
  if (workload.entities.size() <= run.max_entities) {
    race_threads(run, named.name, run.shuffle ? shuffled(workload) : workload, ticks);
  }
}

}  // namespace

void threads_suite(const Run& run) {
  if (run.wants("gas") && run.max_entities >= 100'000) {
    race_threads(run, "gas 100,000", workloads::gas(100'000), 30);
  }
  if (run.wants("pile") && run.max_entities >= 10'000) {
    race_threads(run, "awake pile 10,000", restless_pile(10'000), heap_forming_ticks);
  }
  race_threads_on_crowd(run, {"pyramid", workloads::pyramid}, 30);
  race_threads_on_crowd(run, {"washer", workloads::washer}, washer_landing_ticks);
}

}  // namespace foretick::bench

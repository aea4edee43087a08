#include <algorithm>
#include <array>

#include "rivals.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {
namespace {

/// Contacts here are lone bounces, for which one pass of a peer's solver is enough.
constexpr Effort least_effort{.chipmunk_iterations = 1, .box2d_substeps = 1};
constexpr int warm_up_ticks = 5;

struct Family {
  const char* name;
  Workload (*make)(std::size_t, std::uint64_t);
  double target_at_100k;
};

constexpr std::array families{
    Family{"gas", workloads::gas, 8},
    Family{"clusters", workloads::clusters, 8},
    Family{"mixed", workloads::mixed, 5},
    Family{"bullets", workloads::bullets, 8},
};

/// The counts cannot be equal: the peers look for contacts only at the ends of ticks.
Check compare_work(std::size_t lost, std::size_t contacts, std::size_t peer_contacts) {
  const bool alike = contacts <= 2 * peer_contacts && peer_contacts <= 2 * contacts;
  return {lost == 0 && alike, std::to_string(lost) + " lost; " + std::to_string(contacts) +
                                  " and " + std::to_string(peer_contacts) + " contacts"};
}

Row race_steps(const Run& run, const Family& family, std::size_t count, double target) {
  const Workload workload = under_way(family.make(count, 1));
  World world = make_world(workload, one_thread);
  Rivals rivals(workload, least_effort, tune_hash(workload, least_effort.chipmunk_iterations));

  std::size_t contacts = 0;
  const auto step = [&] {
    const auto begun = std::ranges::count(world.step(), EventType::begin, &Event::type);
    contacts += static_cast<std::size_t>(begun);
  };

  for (int tick = 0; tick < warm_up_ticks; ++tick) {
    step();
  }
  rivals.step_by(warm_up_ticks);

  const int ticks_per_turn = std::clamp(static_cast<int>(200'000 / count), 4, 50);
  const auto result = rivals.race_against(step, {run.rounds, ticks_per_turn});
  const auto [peer, peer_ms] = std::ranges::min(result.peers, {}, &Rivals::Time::ms);
  const std::size_t lost =
      count_lost(workload, world.states()) + count_lost(workload, peer->states());

  return {.name = case_name(std::string("step: ") + family.name, count),
          .measured = result.foretick_ms,
          .baseline_name = peer->name(),
          .baseline = peer_ms,
          .target = target,
          .check = compare_work(lost, contacts, peer->contacts_begun()),
          .peers = result.named_times()};
}

}  // namespace

void step_suite(const Run& run) {
  for (const Family& family : families) {
    const std::array<std::pair<std::size_t, double>, 3> targets{
        {{1'000, 1.5}, {10'000, 3}, {100'000, family.target_at_100k}}};

    for (const auto& [count, target] : targets) {
      if (count <= run.max_entities) {
        run.report(race_steps(run, family, count, target));
      }
    }
  }
}

}  // namespace foretick::bench

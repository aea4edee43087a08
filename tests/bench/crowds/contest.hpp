#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "crowds/audit.hpp"
#include "foretick/stats.hpp"
#include "peers/peer.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {

struct Peers {
  std::unique_ptr<Peer> box2d{};                  ///< Null if it was not found.
  std::vector<std::unique_ptr<Peer>> chipmunk{};  ///< One for each spatial index that is tried.
};

/// Foretick's times in multiples of Box2D's, and its speed-up over Chipmunk.
struct Targets {
  std::optional<double> mean = 1.25;  ///< Without one, the mean tick is not reported.
  double slowest = 2;
  std::optional<double> chipmunk{};
};

/// A crowd, and how the engines race on it.
struct Contest {
  std::string name{};
  workloads::Crowd crowd{};
  int untimed_ticks = 0;  ///< Played before the crowd's own.
  std::function<Peers(const workloads::Workload&)> make_peers{};
  Targets targets{};
};

/// How one engine did.
struct Showing {
  std::string engine{};
  std::vector<double> tick_ms{};
  Work work{};

  [[nodiscard]] double mean_ms() const;
  [[nodiscard]] std::size_t slowest_tick() const;
  [[nodiscard]] double slowest_ms() const { return tick_ms[slowest_tick()]; }
};

struct Playthrough {
  Showing own{};
  std::vector<StageTimes> stages{};  ///< Of each of Foretick's timed ticks.
  std::optional<Showing> box2d{};
  std::optional<Showing> chipmunk{};  ///< With its faster index.
};

/// The engines take turns of a few ticks, and each tick is timed in this thread's CPU time. They
/// are deterministic, so further rounds play the crowd again, and a tick keeps its least time.
[[nodiscard]] Playthrough hold(const Contest& contest, const Run& run);

}  // namespace foretick::bench

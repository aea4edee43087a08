#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "peers/chipmunk_space.hpp"
#include "race.hpp"
#include "scenes.hpp"

namespace foretick::bench {

/// The spatial hash with which Chipmunk steps this workload fastest.
[[nodiscard]] SpatialHash tune_hash(const Workload& workload, int iterations);

/// How hard the peers' solvers work.
struct Effort {
  int chipmunk_iterations = 1;
  int box2d_substeps = 1;
};

/// One workload in Chipmunk, with each of its spatial indexes, and in Box2D if that was found.
class Rivals {
 public:
  struct Time {
    const Peer* peer = nullptr;
    double ms = 0;
  };

  struct Result {
    double foretick_ms = 0;
    std::vector<Time> peers;  ///< Chipmunk with its faster index, and then Box2D.

    [[nodiscard]] std::vector<PeerTime> named_times() const;
  };

  Rivals(const Workload& workload, Effort effort, const SpatialHash& hash);

  void step_by(int ticks);

  [[nodiscard]] Result race_against(const std::function<void()>& step, const Schedule& schedule);

 private:
  std::vector<std::unique_ptr<Peer>> peers_;
};

}  // namespace foretick::bench

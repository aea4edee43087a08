#pragma once

#include <functional>

#include "peers/chipmunk_space.hpp"
#include "race.hpp"
#include "scenes.hpp"

namespace foretick::bench {

/// The spatial hash with which Chipmunk steps this workload fastest.
[[nodiscard]] SpatialHash tune_hash(const Workload& workload, int iterations);

/// One workload in Chipmunk twice, with each of its spatial indexes.
class ChipmunkRival {
 public:
  struct Result {
    double foretick_ms;
    double chipmunk_ms;
    const ChipmunkSpace& faster;
  };

  ChipmunkRival(const Workload& workload, int iterations, const SpatialHash& hash);

  void step_by(int ticks);

  /// Races Foretick's step against both indexes.
  [[nodiscard]] Result race_against(const std::function<void()>& step, const Schedule& schedule);

 private:
  ChipmunkSpace tree_;
  ChipmunkSpace hash_;
};

}  // namespace foretick::bench

#pragma once

#include <span>
#include <vector>

#include "geometry/geometry.hpp"
#include "workloads/workloads.hpp"

namespace foretick::bench {

/// Measures overlap from poses alone, so that it treats all engines alike.
class OverlapGauge {
 public:
  /// Over the pairs of pieces that overlap.
  struct Depths {
    double deepest = 0;
    double mean = 0;
  };

  explicit OverlapGauge(const workloads::Workload& workload);

  /// How deep dynamic entities are in others. `states` must be finite.
  [[nodiscard]] Depths measure(std::span<const EntityState> states) const;

 private:
  std::vector<detail::Geometry> geometries_;
  std::vector<bool> is_dynamic_;
};

}  // namespace foretick::bench

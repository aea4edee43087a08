#pragma once

#include <span>
#include <vector>

#include "geometry/geometry.hpp"
#include "workloads/workloads.hpp"

namespace foretick::bench {

/// Measures overlap from poses alone, so that it treats all engines alike.
class OverlapGauge {
 public:
  explicit OverlapGauge(const workloads::Workload& workload);

  /// How deep any dynamic entity is in another entity. `states` must be finite.
  [[nodiscard]] double deepest(std::span<const EntityState> states) const;

 private:
  std::vector<detail::Geometry> geometries_;
  std::vector<bool> is_dynamic_;
};

}  // namespace foretick::bench

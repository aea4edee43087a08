#include "crowds/overlap_gauge.hpp"

#include <algorithm>

#include "broadphase/float_box.hpp"
#include "narrowphase/manifold.hpp"
#include "peers/cgal_boxes.hpp"

namespace foretick::bench {
namespace {

std::vector<IndexPair> near_pairs(std::span<const detail::Placed> shapes) {
  constexpr std::ptrdiff_t cutoff = 250;
  CgalBoxes boxes;
  for (const detail::Placed& shape : shapes) {
    const detail::FloatBox box = round_outward(bounds_of(shape), {});
    boxes.add(box.min_x, box.min_y, box.max_x, box.max_y);
  }
  boxes.reset();
  return boxes.find_pairs(cutoff);
}

OverlapGauge::Depths depths_of(std::span<const detail::Manifold> manifolds) {
  OverlapGauge::Depths depths;
  for (const detail::Manifold& manifold : manifolds) {
    const double depth = -deepest_point_of(manifold).separation;
    depths.deepest = std::max(depths.deepest, depth);
    depths.mean += depth / static_cast<double>(manifolds.size());
  }
  return depths;
}

}  // namespace

OverlapGauge::OverlapGauge(const workloads::Workload& workload) {
  for (const EntitySpec& entity : workload.entities) {
    geometries_.emplace_back(entity.shape);
    is_dynamic_.push_back(entity.motion == Motion::dynamic);
  }
}

OverlapGauge::Depths OverlapGauge::measure(std::span<const EntityState> states) const {
  std::vector<detail::Placed> shapes;
  shapes.reserve(states.size());
  for (const EntityState& state : states) {
    shapes.push_back(
        {&geometries_[state.id - 1], {state.position, detail::rotation_of(state.angle)}});
  }

  std::vector<detail::Manifold> manifolds;
  for (const auto& [a, b] : near_pairs(shapes)) {
    if (is_dynamic_[states[a].id - 1] || is_dynamic_[states[b].id - 1]) {
      collide(shapes[a], shapes[b], 0, manifolds);
    }
  }
  return depths_of(manifolds);
}

}  // namespace foretick::bench

#include "chipmunk_rival.hpp"

#include <algorithm>
#include <limits>
#include <variant>
#include <vector>

namespace foretick::bench {
namespace {

double median_width(const Workload& workload) {
  std::vector<double> widths;
  for (const EntitySpec& entity : workload.entities) {
    const auto* box = std::get_if<Box>(&entity.shape);
    widths.push_back(box != nullptr ? box->width : 2 * std::get<Circle>(entity.shape).radius);
  }
  std::ranges::sort(widths);
  return widths[widths.size() / 2];
}

}  // namespace

SpatialHash tune_hash(const Workload& workload, int iterations) {
  const double width = median_width(workload);
  const auto count = static_cast<int>(workload.entities.size());
  const Schedule schedule{.rounds = std::max(3, 50'000 / count)};

  SpatialHash best{width, 4 * count};
  double best_ms = std::numeric_limits<double>::infinity();
  ChipmunkSpace space(workload, {iterations, best});
  const auto try_hash = [&](const SpatialHash& hash) {
    space.use_hash(hash);
    const double ms = race({{[&] { space.step(); }}}, schedule).front();
    if (ms < best_ms) {
      best = hash;
      best_ms = ms;
    }
  };

  for (const double widths : {1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 9.0}) {
    try_hash({widths * width, best.cells});
  }
  for (const int cells_per_body : {1, 2, 10}) {
    try_hash({best.cell_size, cells_per_body * count});
  }
  return best;
}

ChipmunkRival::ChipmunkRival(const Workload& workload, int iterations, const SpatialHash& hash)
    : tree_(workload, {.iterations = iterations}), hash_(workload, {iterations, hash}) {}

void ChipmunkRival::step_by(int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    tree_.step();
    hash_.step();
  }
}

ChipmunkRival::Result ChipmunkRival::race_against(const std::function<void()>& step,
                                                  const Schedule& schedule) {
  const auto ms = race({{step}, {[&] { tree_.step(); }}, {[&] { hash_.step(); }}}, schedule);
  return {ms[0], std::min(ms[1], ms[2]), ms[1] < ms[2] ? tree_ : hash_};
}

}  // namespace foretick::bench

#include "rivals.hpp"

#include <algorithm>
#include <limits>
#include <variant>
#include <vector>

#include "peers/box2d_world.hpp"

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

std::vector<PeerTime> Rivals::Result::named_times() const {
  std::vector<PeerTime> times(peers.size());
  std::ranges::transform(peers, times.begin(), [](const Time& time) {
    return PeerTime{time.peer->name(), time.ms};
  });
  return times;
}

Rivals::Rivals(const Workload& workload, Effort effort, const SpatialHash& hash) {
  for (const auto& index : {std::optional<SpatialHash>(), std::optional(hash)}) {
    peers_.push_back(std::make_unique<ChipmunkSpace>(
        workload, ChipmunkSettings{effort.chipmunk_iterations, index}));
  }
  if (auto box2d = Box2dWorld::make(workload, effort.box2d_substeps)) {
    peers_.push_back(std::move(box2d));
  }
}

void Rivals::step_by(int ticks) {
  for (const auto& peer : peers_) {
    for (int tick = 0; tick < ticks; ++tick) {
      peer->step();
    }
  }
}

Rivals::Result Rivals::race_against(const std::function<void()>& step, const Schedule& schedule) {
  std::vector<Contender> contenders{{step}};
  for (const auto& peer : peers_) {
    contenders.push_back({[&peer] { peer->step(); }});
  }
  const auto ms = race(contenders, schedule);

  Result result{ms.front(), {}};
  for (std::size_t i = 0; i < peers_.size(); ++i) {
    result.peers.push_back({peers_[i].get(), ms[i + 1]});
  }
  const bool hash_is_slower = result.peers[1].ms > result.peers[0].ms;
  result.peers.erase(result.peers.begin() + (hash_is_slower ? 1 : 0));
  return result;
}

}  // namespace foretick::bench

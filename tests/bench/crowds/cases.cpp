#include "crowds/cases.hpp"

#include <memory>
#include <optional>
#include <vector>

#include "peers/box2d_world.hpp"
#include "rivals.hpp"

namespace foretick::bench {
namespace {

/// Each peer's default.
constexpr Effort usual_effort{.chipmunk_iterations = 10, .box2d_substeps = 4};

constexpr int heap_timed_ticks = 90;

using ChipmunkIndexes = std::vector<std::optional<SpatialHash>>;

auto peer_maker(Features features, const ChipmunkIndexes& indexes) {
  return [=](const Workload& workload) {
    Peers peers{Box2dWorld::make(workload, usual_effort.box2d_substeps, features)};
    for (const auto& index : indexes) {
      peers.chipmunk.push_back(std::make_unique<ChipmunkSpace>(
          workload, ChipmunkSettings{usual_effort.chipmunk_iterations, index, features}));
    }
    return peers;
  };
}

ChipmunkIndexes indexes_for_heap(const Workload& workload) {
  World world = make_world(workload, one_thread);
  step_by(world, heap_forming_ticks);
  return {std::nullopt, tune_hash(as_in(workload, world), usual_effort.chipmunk_iterations)};
}

}  // namespace

Contest crowd_contest(const workloads::NamedCrowd& named, const Run& run) {
  Contest contest{.name = named.name, .crowd = named.make()};
  const bool has_chipmunk = run.chipmunk && contest.crowd.workload.joints.empty();
  contest.make_peers = peer_maker(Features::defaults, ChipmunkIndexes(has_chipmunk ? 1 : 0));
  if (run.shuffle) {
    contest.crowd.workload = shuffled(std::move(contest.crowd.workload));
  }
  if (named.make == workloads::collapse) {
    contest.targets = {.mean = std::nullopt, .slowest = 5};
  }
  return contest;
}

Contest pile_contest(const Run& run) {
  const Workload workload = restless_pile(heap_size);
  const auto on_stage = [side = workload.side()](const workloads::Travel& body) {
    return is_on_stage(body.to, side);
  };
  return {.name = case_name("awake pile", heap_size),
          .crowd = {workload, heap_timed_ticks, on_stage},
          .untimed_ticks = heap_forming_ticks,
          .make_peers = peer_maker(Features::bare,
                                   run.chipmunk ? indexes_for_heap(workload) : ChipmunkIndexes{}),
          .targets = {.chipmunk = 1.5}};
}

}  // namespace foretick::bench

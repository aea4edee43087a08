#include "world/recorder.hpp"

namespace foretick::detail {
namespace {

std::vector<IdPair> links_of(const Findings& findings) {
  std::vector<IdPair> links;
  // Even a contact that never pushes changes the order in which its group is solved.
  for (const PairBlock& block : findings.survey.blocks()) {
    append(links, block.links);
  }
  return links;
}

}  // namespace

void Recorder::record_story(const Findings& findings, std::span<const IdPair> more_links,
                            Story& story) {
  const Bodies& bodies = findings.bodies;
  const std::vector<Body> driven = bodies.driven_bodies();

  // First legs go first, and the sort is stable, so each entity's legs stay in time order.
  order_.clear();
  for (const Body body : driven) {
    order_.push_back({bodies.id(body), static_cast<std::uint32_t>(order_.size())});
  }
  island_legs_.clear();
  for (const IslandResult& island : findings.islands) {
    for (const IslandLeg& island_leg : island.island_legs) {
      if (island_leg.moving.leg.kind != LegKind::first) {
        order_.push_back({island_leg.moving.id, static_cast<std::uint32_t>(order_.size())});
        island_legs_.push_back(&island_leg.moving.leg);
      }
    }
  }
  radix_sort(order_, spare_);

  story.legs.reserve(order_.size());
  for (const auto [id, item] : order_) {
    story.legs.push_back({id, item < driven.size() ? bodies.first_leg(driven[item])
                                                   : *island_legs_[item - driven.size()]});
  }
  std::vector<IdPair> links = links_of(findings);
  append(links, more_links);
  story.links = PairList(std::move(links));
}

std::vector<Stamp> record_launches(const Bodies& bodies) {
  std::vector<Stamp> launches;
  for (const Body body : bodies.driven_bodies()) {
    launches.push_back({bodies.id(body), bodies.launch_footprint(body)});
  }
  return launches;
}

Footprints record_footprints(const Findings& findings, const TickResult& result,
                             BodyIndex first_legs) {
  const Bodies& bodies = findings.bodies;
  std::size_t count = findings.grid.escapes().size();
  for (const IslandResult& island : findings.islands) {
    count += island.island_legs.size();
  }

  std::vector<Stamp> later;
  later.reserve(count);
  for (const Escape& escape : findings.grid.escapes()) {
    later.push_back({bodies.id(escape.body), escape.footprint});
  }
  for (const IslandResult& island : findings.islands) {
    for (const IslandLeg& island_leg : island.island_legs) {
      later.push_back({island_leg.moving.id, {island_leg.box, &island_leg.moving.profile->filter}});
    }
  }
  // What a hit spawned took no part in the tick, but is there to be found at its end.
  for (const Event& event : result.story.events.items()) {
    if (event.type == EventType::spawn && event.fraction == 1 && result.state.find(event.a)) {
      later.push_back({event.a, standing_footprint(result.state.find(event.a))});
    }
  }
  const State& start = bodies.state();
  return {start.awake->roster, std::move(first_legs), start.asleep, start.fixed,
          StampList(std::move(later))};
}

}  // namespace foretick::detail

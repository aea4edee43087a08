#include "dynamics/sensors/paths.hpp"

#include <algorithm>

namespace foretick::detail {

void Paths::reset(const Bodies& bodies, std::span<const IslandResult> islands) {
  bodies_ = &bodies;
  later_legs_.clear();
  for (const IslandResult& island : islands) {
    for (const IslandLeg& later : island.island_legs) {
      later_legs_.push_back(&later);
    }
  }
  std::ranges::stable_sort(later_legs_, {}, &IslandLeg::body);
}

void Paths::list_legs(Body body, std::vector<Leg>& legs) const {
  legs.assign(1, bodies_->first_leg(body));
  for (const IslandLeg* later : std::ranges::equal_range(later_legs_, body, {}, &IslandLeg::body)) {
    legs.back().until = later->moving.leg.segment.start;
    legs.push_back(later->moving.leg);
  }
}

}  // namespace foretick::detail

#include "timeline/change_list.hpp"

#include <algorithm>
#include <iterator>

#include "math/assert.hpp"

namespace foretick::detail {

void ChangeList::add(Tick tick, std::span<const EntityId> differing) {
  if (tick <= last_) {
    unite(ids_, differing);
  }
}

void ChangeList::compare(const Frame& frame) {
  if (frame.tick() <= last_) {
    unite(ids_, differing_ids(old_frames_.at(frame.tick()).state(), frame.state()));
  }
}

std::vector<EntityId> ChangeList::entities() const {
  const std::span<const EntityId> entities = entities_among(ids_);
  return {entities.begin(), entities.end()};
}

std::vector<JointId> ChangeList::joints() const {
  std::vector<JointId> joints;
  std::ranges::transform(std::span(ids_).subspan(entities_among(ids_).size()),
                         std::back_inserter(joints), joint_id_of);
  return joints;
}

void unite(std::vector<EntityId>& ids, std::span<const EntityId> more) {
  FORETICK_ASSERT(std::ranges::is_sorted(ids) && std::ranges::is_sorted(more));
  if (std::ranges::includes(ids, more)) {
    return;
  }
  std::vector<EntityId> all;
  all.reserve(ids.size() + more.size());
  std::ranges::set_union(ids, more, std::back_inserter(all));
  ids = std::move(all);
}

}  // namespace foretick::detail

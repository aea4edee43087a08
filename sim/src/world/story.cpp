#include "world/story.hpp"

#include <algorithm>

#include "math/sort.hpp"

namespace foretick::detail {

std::size_t Story::memory_bytes() const {
  return heap_bytes(openings) + heap_bytes(legs) + events.memory_bytes() + links.memory_bytes() +
         writes.memory_bytes() + heap_bytes(reads);
}

void Story::for_each_event_of_joint(JointId id, FunctionRef<void(const Event&)> visit) const {
  using Entry = std::pair<JointId, std::size_t>;
  const std::vector<Event>& all = events.items();
  const std::vector<Entry>& entries = joint_events.get([&] {
    std::vector<Entry> found;
    for (std::size_t place = 0; place < all.size(); ++place) {
      if (all[place].joint != 0) {
        found.emplace_back(all[place].joint, place);
      }
    }
    unstable_sort(found);
    return found;
  });
  for (const Entry& entry : std::ranges::equal_range(entries, id, {}, &Entry::first)) {
    visit(all[entry.second]);
  }
}

Track::Track(const Story& story, EntityId id, FunctionRef<EntityView()> before, const Rules& rules)
    : rules_(&rules) {
  const auto changed = std::ranges::lower_bound(story.openings, id, {}, &Change::id);
  const bool was_changed = changed != story.openings.end() && changed->id == id;
  opening_ = was_changed ? view_of(changed->entity) : before();

  const auto first = std::ranges::lower_bound(story.legs, id, {}, &TrackLeg::id);
  stored_ = {first, std::find_if(first, story.legs.end(),
                                 [&](const TrackLeg& stored) { return stored.id != id; })};
  starts_free_ = opening_ && (stored_.empty() || stored_.front().leg.kind != LegKind::first);
}

Leg Track::leg(std::size_t number) const {
  if (!starts_free_ || number > 0) {
    return stored_[number - (starts_free_ ? 1 : 0)].leg;
  }
  Leg first = free_leg(opening_, pose_of(opening_).rotation, *rules_);
  if (!stored_.empty()) {
    first.until = stored_.front().leg.segment.start;
  }
  return first;
}

std::optional<Leg> Track::leg_at(double fraction) const {
  if (!opening_) {
    return std::nullopt;
  }
  // Compared as fractions, which is how events give their times.
  const auto started = std::ranges::partition_point(stored_, [&](const TrackLeg& stored) {
    return stored.leg.segment.start / rules_->dt <= fraction;
  });
  const Leg current = started == stored_.begin() ? leg(0) : started[-1].leg;
  return current.kind == LegKind::gone ? std::nullopt : std::optional(current);
}

std::optional<Kinetics> Track::kinetics_at(double fraction) const {
  const std::optional<Leg> current = leg_at(fraction);
  if (!current) {
    return std::nullopt;
  }
  if (opening_.kinetics->dormant && current->kind == LegKind::first) {
    return *opening_.kinetics;
  }
  return kinetics_on(*current, opening_.profile().measures(), fraction * rules_->dt);
}

std::optional<EntityState> Track::state_at(double fraction) const {
  const std::optional<Kinetics> kinetics = kinetics_at(fraction);
  return kinetics ? std::optional(state_of({opening_.identity, &*kinetics})) : std::nullopt;
}

}  // namespace foretick::detail

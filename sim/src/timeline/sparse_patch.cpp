// How the result of a sparse tick becomes a patch on the old frame.

#include <algorithm>

#include "dynamics/commit/event_order.hpp"
#include "math/sort.hpp"
#include "timeline/sparse_tick.hpp"

namespace foretick::detail {
namespace {

void append_stamps(EntityId id, const Track& track, const Rules& rules,
                   std::vector<Stamp>& stamps) {
  for (std::size_t number = 0; number < track.leg_count(); ++number) {
    Leg leg = track.leg(number);
    if (number + 1 < track.leg_count()) {
      // The survey sees all of a first leg, even if it is then cut short.
      leg.until = number == 0 ? rules.dt : track.leg(number + 1).segment.start;
    }
    stamps.push_back({id, footprint_of(leg, track.opening().profile(), rules)});
  }
}

}  // namespace

Change SparseTick::kept(const Member& self, EntityView entity) {
  Change change{self.id, entity.copy()};
  if (entity && self.start && &entity.profile() == &self.start.profile()) {
    change.entity->identity.profile = self.start.identity->profile;
  }
  return change;
}

Patch SparseTick::tell_tracks(const TickResult& result) {
  Patch patch;
  std::vector<Stamp> stamps;
  patch.ids.reserve(members_.size());
  patch.story.legs.reserve(result.story.legs.size());
  stamps.reserve(members_.size() + result.story.legs.size());

  for (const auto& [id, number] : in_id_order_) {
    const Member& self = members_[number];
    if (!self.active || !self.involved) {
      continue;
    }
    const Track track(
        result.story, id, [&] { return self.start; }, rules());
    patch.ids.add(id);
    const bool was_commanded = track.opening().identity != self.start.identity;
    if (was_commanded || (track.opening() && !result.state.find(id))) {
      patch.story.openings.push_back(kept(self, track.opening()));
    }
    append(patch.story.legs, track.stored_legs());
    append_stamps(id, track, rules(), stamps);
    if (!track.opening() && result.state.find(id)) {
      stamps.push_back({id, standing_footprint(result.state.find(id))});  // A hit spawned it.
    }
  }
  for (Stamp launch : result.launches) {
    if (is_covered(launch.id)) {
      stamps.push_back(launch);
    }
  }
  patch.stamps = StampList(std::move(stamps));
  return patch;
}

void SparseTick::tell_outcomes(const TickResult& result, Patch& patch) {
  const auto of_covered = [&](auto items) {
    std::erase_if(items, [&](const auto& item) {
      return !names_any(item, [&](EntityId id) { return is_covered(id); });
    });
    return items;
  };

  patch.ends.reserve(patch.ids.size());
  for (const EntityId id : patch.ids.all()) {
    patch.ends.push_back(kept(*member(id), result.state.find(id)));
  }
  tell_joints(result, patch);
  patch.contacts = PairList(of_covered(result.state.all_contacts()));
  patch.story.events = PairList(of_covered(result.story.events.items()));

  std::vector<IdPair> links = of_covered(result.story.links.items());
  unstable_sort(links);
  patch.story.links = PairList(std::move(links));
  patch.story.writes = result.story.writes;
  std::ranges::copy_if(result.story.reads, std::back_inserter(patch.story.reads),
                       [&](const Read& read) { return is_covered(read.id); });
}

RerunResult SparseTick::compare_with_old(Patch&& patch) {
  const Frame& old = rerun_->old_after;
  if (patch.ids.size() > 2 * rerun_->changed.size()) {
    // Most are new to this tick, as a volley is.
    old.prefetch_entities(entities_among(patch.ids.all()));
  }
  RerunResult result;
  result.new_events = patch.story.events.items();
  result.entities_run = members_.size();
  result.differing.reserve(patch.ids.size());
  patch.totals = old.totals();
  patch.totals.contacts += patch.contacts.items().size();

  std::vector<Contact> old_contacts;
  std::vector<Contact> new_contacts;
  for (const Change& end : patch.ends) {
    // A pair is counted for its lower id, or for its higher one if the lower is not covered.
    const auto is_own = [&](const auto& item) { return item.a == end.id || !is_covered(item.a); };
    old.for_each_event_of(end.id, [&](const Event& event) {
      if (event.joint == 0 && is_own(event)) {
        result.old_events.push_back(event);
      }
    });

    old_contacts.clear();
    new_contacts.clear();
    old.for_each_contact_of(end.id,
                            [&](const Contact& contact) { old_contacts.push_back(contact); });
    patch.contacts.for_each_of(end.id,
                               [&](const Contact& contact) { new_contacts.push_back(contact); });
    sort_contacts(old_contacts);

    const EntityView old_entity = old.find(end.id);
    if (!identical(old_entity, view_of(end.entity)) || old_contacts != new_contacts) {
      result.differing.push_back(end.id);
    }
    patch.totals.entities += end.entity ? 1U : 0U;
    patch.totals.entities -= old_entity ? 1U : 0U;
    patch.totals.contacts -= static_cast<std::size_t>(std::ranges::count_if(old_contacts, is_own));
  }

  compare_joints(patch, result);
  check_totals(patch.totals.entities, patch.totals.contacts, rerun_->context.options.limits);
  if (!std::ranges::is_sorted(result.old_events, comes_before)) {
    std::ranges::stable_sort(result.old_events, comes_before);
  }
  result.after = old.patched(std::move(patch));
  return result;
}

}  // namespace foretick::detail

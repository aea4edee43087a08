#include "state/draft.hpp"

#include <algorithm>

#include "math/assert.hpp"
#include "math/per_block.hpp"
#include "math/sort.hpp"
#include "math/stop.hpp"

namespace foretick::detail {
namespace {

Entity woken(Entity entity) {
  entity.kinetics.dormant = false;
  entity.kinetics.calm_ticks = 0;
  return entity;
}

}  // namespace

EntityView Draft::find(EntityId id) const {
  const auto changed = changes_.find(id);
  return changed != changes_.end() ? view_of(changed->second) : base_.find(id);
}

void Draft::put(Entity entity) {
  const EntityId id = entity.identity.id;
  put_quietly(woken(std::move(entity)));
  wake_what_leans_on(id, find(id).profile());
}

void Draft::put_quietly(Entity entity) {
  const EntityId id = entity.identity.id;
  FORETICK_ASSERT(id != 0 && entity.identity.profile);
  const bool is_new = !find(id);
  has_new_sleepers_ = has_new_sleepers_ || (entity.kinetics.dormant &&
                                            entity.identity.profile->motion == Motion::dynamic);
  changes_[id] = std::move(entity);
  size_ += is_new ? 1 : 0;
}

std::vector<Event> Draft::remove(EntityId id) {
  FORETICK_ASSERT(find(id));
  wake_what_leans_on(id, find(id).profile());
  if (joint_count_ > 0) {
    for (const JointView view : joints_of(id)) {
      remove_joint(view->id);
    }
  }
  changes_[id].reset();
  --size_;
  return end_contacts_of(id);
}

std::vector<Event> Draft::detach(EntityId id) {
  put(*find(id).copy());
  return end_contacts_of(id);
}

std::vector<Event> Draft::end_contacts_of(EntityId id) {
  // A pair's manifolds have one `end` between them, and the overlaps of its sensor parts one each.
  std::vector<Event> ends;
  IdPair last_ended;
  base_.for_each_contact_of(id, [&](const Contact& contact) {
    const bool is_first = ended_.insert(ids_of(contact)).second;
    last_ended = is_first ? ids_of(contact) : last_ended;
    if (is_sensed(contact) ? ids_of(contact) == last_ended
                           : is_first && contact.touching && !is_wall(contact.b)) {
      ends.push_back(end_of(contact));
    }
  });
  return ends;
}

void Draft::for_each_contact_of(EntityId id, FunctionRef<void(const Contact&)> visit) const {
  base_.for_each_contact_of(id, [&](const Contact& contact) {
    if (!ended_.contains(ids_of(contact))) {
      visit(contact);
    }
  });
}

void Draft::wake_what_leans_on(EntityId id, const Profile& profile) {
  std::vector<EntityId> spreading;
  const auto is_sleeper = [](EntityView entity) {
    return entity && entity.kinetics->dormant && entity.profile().motion == Motion::dynamic;
  };
  const auto wake = [&](EntityView sleeper) {
    spreading.push_back(sleeper.identity->id);
    put_quietly(woken(*sleeper.copy()));
  };
  const auto wake_joined = [&](EntityId from) {
    for (const JointView view : joints_of(from)) {
      for (const EntityId end : view->ends()) {
        if (const EntityView other = find(end); is_sleeper(other)) {
          wake(other);
        }
      }
    }
  };
  const auto wake_neighbours = [&](EntityId from, const Profile& from_profile) {
    if (joint_count_ > 0) {
      wake_joined(from);
    }
    const auto wake_partner = [&](const Contact& contact) {
      const EntityView other = find(partner_in(contact, from));
      if (is_sleeper(other) && !is_sensed(contact) &&
          is_solid_pair(from_profile, other.profile())) {
        wake(other);
      }
    };
    base_.dormant_contacts->for_each_of(from, wake_partner);
    // A sleeper's contact is live only if it has just fallen asleep, or lies on terrain that has
    // just been carved. To search that list otherwise would cost an index of it each tick.
    if (has_new_sleepers_ || (from_profile.motion == Motion::fixed && base_.awake->find(from))) {
      base_.live_contacts->for_each_of(from, wake_partner);
    }
  };

  wake_neighbours(id, profile);
  while (!spreading.empty()) {
    const EntityId next = spreading.back();
    spreading.pop_back();
    wake_neighbours(next, find(next).profile());
  }
}

std::vector<EntityView> Draft::awake_with_logic() const {
  std::vector<EntityView> found;
  const Table& awake = *base_.awake;
  for (std::size_t row = 0; awake.has_logic && row < awake.size(); ++row) {
    if (awake[row].identity->logic && (changes_.empty() || !changes_.contains(awake.id(row)))) {
      found.push_back(awake[row]);
    }
  }

  const auto unchanged = static_cast<std::ptrdiff_t>(found.size());
  for (const auto& [id, entity] : changes_) {
    if (entity && entity->identity.logic && !entity->kinetics.dormant) {
      found.push_back(view_of(entity));
    }
  }
  const auto id_of = [](EntityView entity) { return entity.identity->id; };
  unstable_sort(std::ranges::subrange(found.begin() + unchanged, found.end()), {}, id_of);
  std::ranges::inplace_merge(found, found.begin() + unchanged, {}, id_of);
  return found;
}

std::vector<EntityId> Draft::changed_ids() const {
  std::vector<EntityId> ids;
  ids.reserve(changes_.size());
  for (const auto& [id, entity] : changes_) {
    poll_stop();
    ids.push_back(id);
  }
  unstable_sort(ids);
  return ids;
}

std::vector<Change> Draft::changes() const {
  std::vector<Change> sorted;
  sorted.reserve(changes_.size());
  for (const EntityId id : changed_ids()) {
    poll_stop();
    sorted.push_back({id, changes_.at(id)});
  }
  return sorted;
}

bool Draft::is_revised() const { return change_count() > 0 || !ended_.empty() || !begun_.empty(); }

State Draft::finish() && { return is_revised() ? finish() : std::move(base_); }

State Draft::finish() const& {
  if (!is_revised()) {
    return base_;
  }
  const auto is_ended = [&](const Contact& contact) { return ended_.contains(ids_of(contact)); };
  std::vector<Contact> begun = begun_;
  sort_contacts(begun);
  State state = revised(base_, {changes(), is_ended, begun, joint_rows()});
  FORETICK_ASSERT(state.size() == size_);
  return state;
}

}  // namespace foretick::detail

// Who takes part in a sparse tick, and the small world that they make.

#include "timeline/sparse_tick.hpp"

#include <algorithm>

namespace foretick::detail {

std::optional<RerunResult> SparseTick::run(const Rerun& rerun, std::size_t most_members,
                                           Stepper& stepper) {
  if (rerun.changed.size() > most_members) {
    return std::nullopt;
  }
  const Rules& rules = *rerun.context.rules;
  rerun_ = &rerun;
  numbers_.clear();
  members_.clear();
  partnered_ = 0;
  all_actions_ = rerun.context.commands->actions_at(rerun.before.tick());

  for (const EntityId id : rerun.changed) {
    numbers_.insert(id);
    members_.push_back({id, rerun.before.find(id), true, true});
  }
  // Most fly freely, so a look along that way now spares most ticks a second run.
  for (std::uint32_t number = 0; number < rerun.changed.size(); ++number) {
    if (const EntityView start = members_[number].start) {
      const Leg leg = free_leg(start, pose_of(start).rotation, rules);
      scout(number, footprint_of(leg, start.profile(), rules));
    }
  }

  while (enlist_partners(most_members)) {
    const TickResult result = step_members(stepper);
    mark_involved(result);
    Patch patch = tell_tracks(result);

    const std::size_t known = members_.size();
    for (const Stamp& stamp : patch.stamps.stamps()) {
      scout(numbers_.find(stamp.id), stamp.footprint);
    }
    if (members_.size() == known) {
      tell_outcomes(result, patch);
      return compare_with_old(std::move(patch));
    }
  }
  return std::nullopt;
}

SparseTick::Member* SparseTick::member(EntityId id) {
  const std::uint32_t number = numbers_.find(id);
  return number == no_index ? nullptr : &members_[number];
}

bool SparseTick::is_covered(EntityId id) {
  const Member* found = member(id);
  return found != nullptr && found->active && found->involved;
}

void SparseTick::enlist(EntityId id) {
  if (id == 0 || is_wall(id) || !numbers_.insert(id).second) {
    return;
  }
  const EntityView start = rerun_->before.find(id);
  const auto spawns_dependent = [&](const CheckedAction* action) {
    return action->target == id && action->profile && !action->profile->is_independent();
  };
  const bool is_dependent = (start && !start.profile().is_independent()) ||
                            std::ranges::any_of(all_actions_, spawns_dependent);
  members_.push_back({id, start, is_dependent});
}

bool SparseTick::enlist_partners(std::size_t most_members) {
  for (; partnered_ < members_.size() && members_.size() <= most_members; ++partnered_) {
    if (!members_[partnered_].active) {
      continue;
    }
    const EntityId id = members_[partnered_].id;
    const auto enlist_partner = [&](const auto& item) {
      members_[partnered_].involved = true;
      enlist(partner_in(item, id));
    };
    rerun_->before.for_each_contact_of(id, enlist_partner);
    rerun_->old_after.for_each_event_of(id, enlist_partner);
    rerun_->old_after.for_each_link_of(id, enlist_partner);
  }
  return members_.size() <= most_members;
}

void SparseTick::scout(std::uint32_t number, const Footprint& footprint) {
  Member& self = members_[number];
  const std::uint64_t filter = digest_of(footprint.filter->class_key, footprint.filter->group);
  if (self.scouted_filter == filter && contains(self.scouted, footprint.box)) {
    return;
  }
  self.scouted = footprint.box;
  self.scouted_filter = filter;

  found_.clear();
  rerun_->old_after.query(footprint, *rerun_->context.rules, found_);
  for (const EntityId id : found_) {
    enlist(id);
  }
}

TickResult SparseTick::step_members(Stepper& stepper) {
  in_id_order_.clear();
  for (std::uint32_t number = 0; number < members_.size(); ++number) {
    in_id_order_.emplace_back(members_[number].id, number);
  }
  std::ranges::sort(in_id_order_);

  actions_.clear();
  std::ranges::copy_if(all_actions_, std::back_inserter(actions_),
                       [&](const CheckedAction* action) { return member(action->target); });

  // Totals are checked on the whole frame, once the patch is made.
  Limits limits;
  limits.max_entities = limits.max_contacts = no_index;
  limits.max_candidates = rerun_->context.options.limits.max_candidates;
  return stepper.step({members_state(), actions_, *rerun_->context.rules, limits, Record::story});
}

State SparseTick::members_state() {
  State state{.tick = rerun_->before.tick(), .notices = rerun_->before.notices()};
  for (const auto home : state_tables) {
    const auto lives_here = [&](const Member& self) {
      return self.start && home_of(self.start) == home;
    };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(members_, lives_here));
    if (count == 0) {
      continue;
    }

    auto roster = std::make_shared<Roster>();
    auto table = std::make_shared<Table>();
    roster->reserve(count);
    table->kinetics.reserve(count);
    for (const auto& [id, number] : in_id_order_) {
      if (const Member& self = members_[number]; lives_here(self)) {
        roster->push_back(*self.start.identity);
        table->kinetics.push_back(*self.start.kinetics);
      }
    }
    table->roster = std::move(roster);
    state.*home = std::move(table);
  }

  std::vector<Contact> live;
  std::vector<Contact> dormant;
  for (const Contact& contact : members_contacts()) {
    const bool is_live = state.awake->find(contact.a) || state.awake->find(contact.b);
    (is_live ? live : dormant).push_back(contact);
  }
  state.live_contacts = share(std::move(live));
  state.dormant_contacts = share(std::move(dormant));
  return state;
}

std::vector<Contact> SparseTick::members_contacts() {
  std::vector<Contact> contacts;
  for (const auto& [id, number] : in_id_order_) {
    const Member& self = members_[number];
    // Only the walls can push a witness, and only a dynamic one: a sensor.
    const bool is_pushed = self.start && self.start.kinetics->resting;
    if (self.active ? !self.involved : !is_pushed) {
      continue;
    }
    rerun_->before.for_each_contact_of(self.id, [&](const Contact& contact) {
      if (self.active ? contact.a == self.id || !member(contact.a)->active : is_wall(contact.b)) {
        contacts.push_back(contact);
      }
    });
  }
  sort_contacts(contacts);
  return contacts;
}

void SparseTick::mark_involved(const TickResult& result) {
  const auto mark_ends = [&](const auto& items) {
    for (const auto& item : items) {
      for (const EntityId id : {item.a, item.b}) {
        if (Member* end = member(id)) {
          end->involved = true;
        }
      }
    }
  };
  mark_ends(result.story.events.items());
  mark_ends(result.story.links.items());
}

}  // namespace foretick::detail

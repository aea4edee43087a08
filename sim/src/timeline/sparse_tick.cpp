// Who takes part in a sparse tick, and the small world that they make.

#include "timeline/sparse_tick.hpp"

#include <algorithm>

#include "math/assert.hpp"
#include "math/prefetch.hpp"
#include "math/sort.hpp"
#include "math/stop.hpp"
#include "world/frame_scenery.hpp"

namespace foretick::detail {
namespace {

std::vector<Footprint> places_of(std::span<const EntityId> ids,
                                 std::array<const Frame*, 2> frames) {
  std::vector<Footprint> places;
  for (const Frame* frame : frames) {
    for (const EntityId id : ids) {
      if (const EntityView entity = frame->find(id)) {
        places.push_back(standing_footprint(entity));
      }
    }
  }
  return places;
}

/// Whether it can make an entity that went its own way depend on what it meets.
bool recasts(const Action& action) {
  return std::holds_alternative<SetBehaviors>(action) ||
         std::holds_alternative<SetProperties>(action);
}

/// A copy that does not own its profile. Entities that are alike share one count of owners, and
/// threads that try plans at once would fight over it.
Identity borrowed(const Identity& identity) {
  return {identity.id,
          identity.user_data,
          {std::shared_ptr<void>(), identity.profile.get()},
          identity.logic};
}

}  // namespace

std::optional<RerunResult> SparseTick::run(const Rerun& rerun, std::size_t most_members,
                                           Stepper& stepper) {
  const std::span<const EntityId> changed_entities = entities_among(rerun.changed);
  if (changed_entities.size() > most_members ||
      std::ranges::binary_search(rerun.changed, world_key)) {
    return std::nullopt;
  }
  FORETICK_ASSERT(std::ranges::is_sorted(rerun.changed));
  FORETICK_ASSERT(rerun.old_before.tick() == rerun.before.tick());
  FORETICK_ASSERT(rerun.old_after.tick() == rerun.before.tick() + 1);

  rerun_ = &rerun;
  numbers_.clear();
  members_.clear();
  unpartnered_.clear();
  joint_numbers_.clear();
  joint_keys_.clear();
  partnered_joints_ = 0;
  unscouted_.clear();
  all_actions_ = rerun.context.commands->actions_at(rerun.before.tick());

  rerun.old_after.prefetch_entities(changed_entities);
  for (const EntityId id : rerun.changed) {
    activate(id);
  }
  activate_readers();

  scout_free_legs();

  const FrameScenery scenery(rerun.before, rules());
  while (enlist_partners(most_members)) {
    const TickResult result = step_members(scenery, stepper);
    const std::size_t known = members_.size();
    mark_involved(result);
    Patch patch = tell_tracks(result);
    for (const Stamp& stamp : patch.stamps.stamps()) {
      plan_to_scout(*member(stamp.id), stamp.footprint);
    }
    scout();
    if (members_.size() == known && !has_unpartnered()) {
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

bool SparseTick::has_unpartnered() const {
  return !unpartnered_.empty() || partnered_joints_ < joint_keys_.size();
}

bool SparseTick::is_covered(EntityId id) {
  if (is_joint_key(id)) {
    return joint_numbers_.find(id) != no_index;
  }
  const Member* found = member(id);
  return found != nullptr && found->active && found->involved;
}

void SparseTick::enlist(EntityId id) {
  if (is_joint_key(id)) {
    if (joint_numbers_.insert(id).second) {
      joint_keys_.push_back(id);
    }
    return;
  }
  if (id == 0 || is_wall(id) || !numbers_.insert(id).second) {
    return;
  }
  const EntityView start = rerun_->before.find(id);
  if (start) {
    prefetch_whole(*start.kinetics);
  }

  Member& self = members_.emplace_back(Member{id, start});
  bool is_there = false;
  const auto take_in = [&](const Profile* profile) {
    if (profile != nullptr) {
      is_there = true;
      self.active = self.active || !profile->is_independent();
      self.is_dynamic = self.is_dynamic || profile->motion == Motion::dynamic;
      self.moves = self.moves || profile->motion != Motion::fixed;
    }
  };
  take_in(start ? &start.profile() : nullptr);
  for (const CheckedAction* action : all_actions_) {
    if (action->target == id) {
      take_in(action->profile.get());
      self.active = self.active || recasts(action->action);
    }
  }

  // A message wakes its receiver and all that sleeps on it, so the sender must come too.
  if (!self.active) {
    rerun_->old_after.for_each_write_of(id, [&](const IdPair& /*write*/) { self.active = true; });
  }

  // What is neither there nor commanded to be was spawned by another entity, which must come too.
  // A dynamic sensor goes its own way only while no joint holds it.
  self.active = self.active || !is_there || (self.is_dynamic && is_joined(id));
  if (self.active) {
    unpartnered_.push_back(static_cast<std::uint32_t>(members_.size() - 1));
  }
}

void SparseTick::activate(EntityId id) {
  FORETICK_ASSERT(id != 0 && (is_joint_key(id) || !is_wall(id)));
  enlist(id);
  if (is_joint_key(id)) {
    return;
  }
  Member& self = *member(id);
  self.involved = true;
  if (!std::exchange(self.active, true)) {
    unpartnered_.push_back(numbers_.find(id));
  }
}

void SparseTick::activate_readers() {
  std::vector<Footprint> places;  // Where what changed was, and is.
  bool has_places = false;
  const auto saw_a_change = [&](const Read& read) {
    if (read.target != 0) {
      return std::ranges::binary_search(rerun_->changed, read.target);
    }
    if (!std::exchange(has_places, true)) {
      places = places_of(entities_among(rerun_->changed), {&rerun_->old_before, &rerun_->before});
    }
    return std::ranges::any_of(places, [&](const Footprint& place) {
      return (!read.layer || place.filter->has_layer(*read.layer)) &&
             overlaps(rerun_->context.rules->torus, read.box, place.box);
    });
  };
  rerun_->old_after.for_each_read([&](const Read& read) {
    poll_stop();
    if (!is_covered(read.id) && saw_a_change(read)) {
      activate(read.id);
    }
  });
}

bool SparseTick::enlist_partners(std::size_t most_members) {
  while (has_unpartnered() && members_.size() <= most_members) {
    poll_stop();
    if (unpartnered_.empty()) {
      enlist_partners_of_joint(joint_keys_[partnered_joints_++]);
      continue;
    }
    const std::uint32_t number = unpartnered_.back();
    unpartnered_.pop_back();
    const EntityId id = members_[number].id;
    rerun_->old_after.for_each_neighbour_of(id, rerun_->before, [&](std::uint64_t neighbour) {
      members_[number].involved = true;
      enlist(neighbour);
    });
    activate_writes_of(id);
  }
  return members_.size() <= most_members;
}

void SparseTick::activate_writes_of(EntityId id) {
  found_.clear();
  rerun_->old_after.for_each_write_of(
      id, [&](const IdPair& write) { found_.push_back(partner_in(write, id)); });
  if (found_.empty()) {
    return;
  }

  activate(id);
  unstable_sort(found_);
  rerun_->before.prefetch_entities(entities_among(found_));
  for (const EntityId partner : found_) {
    activate(partner);
  }
}

// Most fly freely, so a look along that way before the first run spares most ticks a second.
void SparseTick::scout_free_legs() {
  for (Member& self : members_) {
    if (self.start) {
      const Leg leg = free_leg(self.start, pose_of(self.start).rotation, rules());
      plan_to_scout(self, footprint_of(leg, self.start.profile(), rules()));
    }
  }
  scout();
}

void SparseTick::plan_to_scout(Member& self, const Footprint& footprint) {
  const std::uint64_t filter = digest_of(footprint.filter->class_key, footprint.filter->group);
  if (self.scouted_filter != filter || !contains(self.scouted, footprint.box)) {
    self.scouted = footprint.box;
    self.scouted_filter = filter;
    unscouted_.push_back(footprint);
  }
}

void SparseTick::scout() {
  constexpr std::size_t lookahead = 3;
  const auto ask = [&](std::size_t place, GridPart part) {
    if (place < unscouted_.size()) {
      rerun_->old_after.prefetch_query({unscouted_[place].box}, part);
    }
  };

  found_.clear();
  for (std::size_t i = 0; i < unscouted_.size() + 2 * lookahead; ++i) {
    ask(i, GridPart::directory);
    ask(i - lookahead, GridPart::boxes);
    if (i >= 2 * lookahead) {
      rerun_->old_after.query(unscouted_[i - 2 * lookahead], *rerun_->context.rules, found_);
    }
  }
  unscouted_.clear();

  for (const EntityId id : found_) {
    enlist(id);
  }
}

TickResult SparseTick::step_members(const Scenery& scenery, Stepper& stepper) {
  in_id_order_.clear();
  for (std::uint32_t number = 0; number < members_.size(); ++number) {
    in_id_order_.emplace_back(members_[number].id, number);
  }
  unstable_sort(in_id_order_);

  actions_.clear();
  const auto takes_part = [&](std::uint64_t target) {
    return target == world_key ||
           (is_joint_key(target) ? is_covered(target) : member(target) != nullptr);
  };
  std::ranges::copy_if(all_actions_, std::back_inserter(actions_), takes_part,
                       &CheckedAction::target);

  const Context& context = rerun_->context;
  return stepper.step({members_state(), actions_, *context.rules, context.options.limits,
                       Record::story, nullptr, &scenery});
}

State SparseTick::members_state() {
  State state{.tick = rerun_->before.tick(),
              .notices = rerun_->before.notices(),
              .departed = rerun_->before.departed(),
              .amended_rules = rerun_->before.amended_rules()};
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
        roster->push_back(borrowed(*self.start.identity));
        table->kinetics.push_back(*self.start.kinetics);
        table->take_note_of(*self.start.identity);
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
  if (!joint_keys_.empty()) {
    const auto find = [&](JointId id) { return rerun_->before.find_joint(id); };
    state.joints = placed_joints({}, rows_of_joints(find), *state.awake);
  }
  return state;
}

std::vector<Contact> SparseTick::members_contacts() {
  std::vector<Contact> contacts;
  if (rerun_->before.totals().contacts == 0) {
    return contacts;
  }
  for (const auto& [id, number] : in_id_order_) {
    const Member& self = members_[number];
    // Only the walls can push a witness, and only a dynamic one: a sensor.
    const bool is_pushed = self.start && self.start.kinetics->resting;
    if (self.active ? !self.involved : !is_pushed) {
      continue;
    }
    rerun_->before.for_each_contact_of(self.id, [&](const Contact& contact) {
      FORETICK_ASSERT(!self.active || member(contact.a) != nullptr);
      if (self.active ? contact.a == self.id || !member(contact.a)->active : is_wall(contact.b)) {
        contacts.push_back(contact);
      }
    });
  }
  sort_contacts(contacts);
  return contacts;
}

void SparseTick::mark_involved(const TickResult& result) {
  // A character walks among all entities, so it may have met one that is not here.
  for (const IdPair link : result.story.links.items()) {
    enlist(link.a);
    enlist(link.b);
    if (is_joint_key(link.b)) {
      enlist_new_end(link.a);
    }
  }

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
  for (const IdPair write : result.story.writes.items()) {
    activate(write.a);
    activate(write.b);
  }
}

}  // namespace foretick::detail

#include "world/frame.hpp"

#include "dynamics/commit/event_order.hpp"
#include "math/assert.hpp"
#include "math/ownership.hpp"
#include "math/prefetch.hpp"
#include "math/sort.hpp"

namespace foretick::detail {
namespace {

std::size_t table_bytes(const SharedTable& table, const SharedTable& previous) {
  if (table == previous) {
    return 0;
  }
  const BodyIndex* index = table->index.peek();
  const bool shares_roster = previous && table->roster == previous->roster;
  return heap_bytes(table->kinetics) + (shares_roster ? 0 : heap_bytes(*table->roster)) +
         (index != nullptr ? index->grid().memory_bytes() : 0);
}

}  // namespace

Frame::Frame(TickResult result) : base_(std::make_shared<Base>(Base{std::move(result), {}})) {
  const TickResult& kept = base_->result;
  story_bytes_ = sizeof(Base) + kept.story.memory_bytes() +
                 (kept.footprints ? kept.footprints->memory_bytes() : 0);
}

Frame Frame::patched(Patch&& patch) const {
  FORETICK_ASSERT(patch.ends.size() == entities_among(patch.ids.all()).size());
  patch.below = top_;
  Frame frame = *this;
  frame.top_ = stack(std::move(patch));
  frame.patched_count_ = frame.top_->stacked_ids;
  frame.patch_bytes_ = frame.top_->stacked_bytes;
  return frame;
}

void Frame::recycle(Stepper& stepper) {
  if (is_sole_owner(base_)) {
    auto& result = const_cast<TickResult&>(base_->result);
    stepper.recycle(result.state, std::move(result.story.events).release());
  }
  *this = {};
}

Totals Frame::totals() const {
  const State& state = base_->result.state;
  return top_ ? top_->totals : Totals{state.size(), state.contact_count(), state.joints.size()};
}

bool Frame::is_hidden(EntityId id, const Patch* layer) const {
  for (const Patch* patch = top_.get(); patch != layer; patch = patch->below.get()) {
    if (patch->covers(id)) {
      return true;
    }
  }
  return false;
}

template <class Item, class Visit>
void Frame::visit_in_layer(EntityId id, const PairList<Item>& list, const Patch* layer,
                           const Visit& visit) const {
  list.for_each_of(id, [&](const Item& item) {
    if (!names_any(item, [&](EntityId other) { return other != id && is_hidden(other, layer); })) {
      visit(item);
    }
  });
}

template <class ListOf, class Visit>
bool Frame::visit_in_patches(EntityId id, const ListOf& list_of, const Visit& visit) const {
  for (const Patch* patch = top_.get(); patch != nullptr; patch = patch->below.get()) {
    visit_in_layer(id, list_of(*patch), patch, visit);
    if (patch->covers(id)) {
      return false;
    }
  }
  return true;
}

EntityView Frame::find(EntityId id) const {
  for (const Patch* patch = top_.get(); patch != nullptr; patch = patch->below.get()) {
    if (const std::uint32_t place = patch->ids.place_of(id); place < patch->ends.size()) {
      return view_of(patch->ends[place].entity);
    }
  }
  return base_->result.state.find(id);
}

bool Frame::is_any_awake(FunctionRef<bool(EntityView)> test) const {
  for (const Patch* patch = top_.get(); patch != nullptr; patch = patch->below.get()) {
    for (const auto& [id, entity] : patch->ends) {
      if (entity && !entity->kinetics.dormant && test(view_of(entity)) && !is_hidden(id, patch)) {
        return true;
      }
    }
  }
  const Table& awake = *base_->result.state.awake;
  for (std::size_t row = 0; row < awake.size(); ++row) {
    if (test(awake[row]) && !is_hidden(awake.id(row), nullptr)) {
      return true;
    }
  }
  return false;
}

bool Frame::has_alarm() const {
  const auto shows_alarm = [&](const Identity& identity, const Patch* layer) {
    const auto is_set = [](Tick alarm) { return alarm != 0 && alarm != no_alarm; };
    return identity.logic && std::ranges::any_of(identity.logic->alarms, is_set) &&
           !is_hidden(identity.id, layer);
  };
  for (const Patch* patch = top_.get(); patch != nullptr; patch = patch->below.get()) {
    for (const Change& end : patch->ends) {
      if (end.entity && shows_alarm(end.entity->identity, patch)) {
        return true;
      }
    }
  }
  return std::ranges::any_of(base_->result.state.tables(), [&](const Table* table) {
    return table->next_turn != no_alarm &&
           std::ranges::any_of(*table->roster,
                               [&](const Identity& each) { return shows_alarm(each, nullptr); });
  });
}

void Frame::for_each_contact_of(EntityId id, FunctionRef<void(const Contact&)> visit) const {
  const auto contacts = [](const Patch& patch) -> auto& { return patch.contacts; };
  if (totals().contacts > 0 && visit_in_patches(id, contacts, visit)) {
    visit_in_layer(id, *base_->result.state.live_contacts, nullptr, visit);
    visit_in_layer(id, *base_->result.state.dormant_contacts, nullptr, visit);
  }
}

void Frame::for_each_event_of(EntityId id, FunctionRef<void(const Event&)> visit) const {
  const auto events = [](const Patch& patch) -> auto& { return patch.story.events; };
  if (visit_in_patches(id, events, visit)) {
    visit_in_layer(id, base_->result.story.events, nullptr, visit);
  }
}

void Frame::for_each_link_of(EntityId id, FunctionRef<void(const IdPair&)> visit) const {
  const auto links = [](const Patch& patch) -> auto& { return patch.story.links; };
  if (visit_in_patches(id, links, visit)) {
    visit_in_layer(id, base_->result.story.links, nullptr, visit);
  }
}

void Frame::for_each_write_of(EntityId id, FunctionRef<void(const IdPair&)> visit) const {
  const auto writes = [](const Patch& patch) -> auto& { return patch.story.writes; };
  if (visit_in_patches(id, writes, visit)) {
    visit_in_layer(id, base_->result.story.writes, nullptr, visit);
  }
}

void Frame::for_each_neighbour_of(EntityId id, const Frame& before,
                                  FunctionRef<void(std::uint64_t)> visit) const {
  const auto visit_partner = [&](const auto& item) { visit(partner_in(item, id)); };
  before.for_each_contact_of(id, visit_partner);
  before.for_each_joint_of(id, [&](JointView view) { visit(joint_key(view->id)); });
  for_each_event_of(id, visit_partner);
  for_each_link_of(id, visit_partner);
}

void Frame::for_each_read(FunctionRef<void(const Read&)> visit) const {
  const auto visit_layer = [&](const Story& story, const Patch* layer) {
    for (const Read& read : story.reads) {
      if (!is_hidden(read.id, layer)) {
        visit(read);
      }
    }
  };
  for (const Patch* patch = top_.get(); patch != nullptr; patch = patch->below.get()) {
    visit_layer(patch->story, patch);
  }
  visit_layer(base_->result.story, nullptr);
}

std::vector<Change> Frame::patched_entities() const {
  std::vector<const Change*> showing;
  for (const Patch* patch = top_.get(); patch != nullptr; patch = patch->below.get()) {
    for (const Change& end : patch->ends) {
      if (!is_hidden(end.id, patch)) {
        showing.push_back(&end);
      }
    }
  }
  unstable_sort(showing, {}, &Change::id);

  std::vector<Change> changes;
  changes.reserve(showing.size());
  for (const Change* change : showing) {
    changes.push_back(*change);
  }
  return changes;
}

std::vector<Contact> Frame::patched_contacts() const {
  std::vector<Contact> contacts;
  for (const Patch* patch = top_.get(); patch != nullptr; patch = patch->below.get()) {
    std::ranges::copy_if(patch->contacts.items(), std::back_inserter(contacts),
                         [&](const Contact& contact) { return !is_pair_hidden(contact, patch); });
  }
  sort_contacts(contacts);
  return contacts;
}

State Frame::state() const {
  if (!top_) {
    return base_->result.state;
  }
  const auto is_replaced = [&](const Contact& contact) { return is_pair_hidden(contact, nullptr); };
  return revised(base_->result.state,
                 {patched_entities(), is_replaced, patched_contacts(), patched_joints()});
}

std::uint64_t Frame::hash(const Rules& rules) const {
  const State& base = base_->result.state;
  std::uint64_t sum = base_->content_hash.get([&] { return content_hash(base); });

  for (const Change& change : patched_entities()) {
    sum += hash_of(view_of(change.entity)) - hash_of(base.find(change.id));
    base.for_each_contact_of(change.id, [&](const Contact& contact) {
      if (contact.a == change.id || !is_hidden(contact.a, nullptr)) {
        sum -= hash_of(contact);
      }
    });
  }
  for (const Contact& contact : patched_contacts()) {
    sum += hash_of(contact);
  }
  for (const JointRow& row : patched_joints()) {
    sum += hash_of(row.view) - hash_of(base.joints.find(row.id));
  }
  return world_hash(base.rules(rules), tick(), sum);
}

Track Frame::track(EntityId id, const Frame& before, const Rules& rules) const {
  FORETICK_ASSERT(!before || before.tick() + 1 == tick());
  const Patch* patch = top_.get();
  while (patch != nullptr && !patch->covers(id)) {
    patch = patch->below.get();
  }
  return {patch != nullptr ? patch->story : base_->result.story, id,
          [&] { return before.find(id); }, this->rules(rules)};
}

std::vector<Event> Frame::events() const {
  std::vector<Event> events;
  const auto merge_in = [&](const Story& story, const Patch* layer) {
    const auto middle = static_cast<std::ptrdiff_t>(events.size());
    events.reserve(events.size() + story.events.items().size());
    std::ranges::copy_if(story.events.items(), std::back_inserter(events),
                         [&](const Event& event) { return !is_pair_hidden(event, layer); });
    std::inplace_merge(events.begin(), events.begin() + middle, events.end(), comes_before);
  };
  for (const Patch* patch = top_.get(); patch != nullptr; patch = patch->below.get()) {
    merge_in(patch->story, patch);
  }
  merge_in(base_->result.story, nullptr);
  return events;
}

std::span<const Event> Frame::events(std::vector<Event>& spare) const {
  return top_ ? spare = events() : base_->result.story.events.items();
}

std::vector<Event> Frame::events_of(const IndexMap& ids) const {
  std::vector<Event> events;
  for (const EntityId id : ids.keys()) {
    for_each_event_of(id, [&](const Event& event) {
      if (event.a == id || ids.find(event.a) == no_index) {
        events.push_back(event);
      }
    });
  }
  std::ranges::stable_sort(events, comes_before);
  return events;
}

void Frame::prefetch_entities(std::span<const EntityId> sorted_ids) const {
  const TickResult& result = base_->result;
  result.state.awake->prefetch_rows(sorted_ids);
  for (const EntityId id : sorted_ids) {
    if (const EntityView entity = result.state.awake->find(id)) {
      prefetch_whole(*entity.kinetics);
    }
    result.story.events.prefetch(id);
  }
}

void Frame::prefetch_query(const Footprint& footprint, GridPart part) const {
  base_->result.footprints->first_legs.prefetch(footprint, part);
  base_->result.footprints->later.prefetch(footprint, part);
  for (const Patch* patch = top_.get(); patch != nullptr; patch = patch->below.get()) {
    patch->stamps.prefetch(footprint, part);
  }
}

void Frame::query(const Footprint& footprint, const Rules& rules,
                  std::vector<EntityId>& ids) const {
  FORETICK_ASSERT(has_footprints());
  const auto query_layer = [&](const auto& footprints, const Patch* layer) {
    const auto known = static_cast<std::ptrdiff_t>(ids.size());
    footprints.query(footprint, rules, ids);
    const auto hidden = [&](EntityId id) { return is_hidden(id, layer); };
    ids.erase(std::remove_if(ids.begin() + known, ids.end(), hidden), ids.end());
  };
  for (const Patch* patch = top_.get(); patch != nullptr; patch = patch->below.get()) {
    query_layer(patch->stamps, patch);
  }
  query_layer(*base_->result.footprints, nullptr);
}

Aabb Frame::bounds(const Rules& rules) const {
  Aabb all = base_->result.footprints->bounds(rules);
  for (const Patch* patch = top_.get(); patch != nullptr; patch = patch->below.get()) {
    all = merged(all, patch->stamps.bounds());
  }
  return all;
}

std::size_t Frame::memory_bytes(const Frame& previous) const {
  const TickResult& result = base_->result;
  const State* shared = previous ? &previous.base_->result.state : nullptr;
  std::size_t bytes = story_bytes_ + patch_bytes_;

  for (const auto table : state_tables) {
    bytes += table_bytes(result.state.*table, shared != nullptr ? shared->*table : nullptr);
  }
  for (const auto list : {&State::live_contacts, &State::dormant_contacts}) {
    if (shared == nullptr || shared->*list != result.state.*list) {
      bytes += (result.state.*list)->memory_bytes();
    }
  }
  if (result.state.joints.empty()) {
    return bytes;
  }
  for (const auto table : joint_tables) {
    bytes += (result.state.joints.*table)
                 .memory_bytes(shared != nullptr ? shared->joints.*table : JointTable());
  }
  return bytes;
}

}  // namespace foretick::detail

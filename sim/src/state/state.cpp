#include "state/state.hpp"

#include <algorithm>
#include <atomic>
#include <iterator>

#include "math/assert.hpp"
#include "math/parallel.hpp"
#include "math/stop.hpp"

namespace foretick::detail {
namespace {

/// Returns whether any of the entities was or is dormant.
bool revise_tables(std::span<const Change> changes, State& state) {
  bool any_dormant = false;
  std::vector<RowChange> rows;
  for (const auto member : state_tables) {
    poll_stop();
    rows.clear();
    for (const Change& change : changes) {
      const EntityView entity = view_of(change.entity);
      if (entity && home_of(entity) == member) {
        rows.push_back({change.id, entity});
      } else if ((state.*member)->find(change.id)) {
        rows.push_back({change.id, {}});
      }
    }
    any_dormant = any_dormant || (member != &State::awake && !rows.empty());
    state.*member = with_rows(state.*member, rows);
  }
  return any_dormant;
}

void replace_if_different(SharedContacts& list, std::vector<Contact> contacts) {
  sort_contacts(contacts);
  if (contacts != list->items()) {
    list = share(std::move(contacts));
  }
}

void revise_live_contacts(const Revision& revision, State& state) {
  const std::vector<Contact>& old = state.live_contacts->items();
  if (revision.added.empty() && std::ranges::none_of(old, revision.drops)) {
    return;
  }
  std::vector<Contact> kept;
  std::ranges::remove_copy_if(old, std::back_inserter(kept), revision.drops);
  std::vector<Contact> live;
  live.reserve(kept.size() + revision.added.size());
  std::ranges::merge(kept, revision.added, std::back_inserter(live), {}, ids_of, ids_of);
  state.live_contacts = share(std::move(live));
}

/// Moves contacts between the lists, after entities have woken or become dormant.
void sort_out_dormant_contacts(const Revision& revision, State& state) {
  const auto is_awake = [&](EntityId id) { return state.awake->row_of(id) != no_index; };
  std::vector<Contact> live;
  std::vector<Contact> dormant;
  const auto place = [&](const Contact& contact) {
    (is_awake(contact.a) || is_awake(contact.b) ? live : dormant).push_back(contact);
  };

  for (const Contact& contact : state.dormant_contacts->items()) {
    if (!revision.drops(contact)) {
      place(contact);
    }
  }
  std::ranges::for_each(state.live_contacts->items(), place);

  replace_if_different(state.live_contacts, std::move(live));
  replace_if_different(state.dormant_contacts, std::move(dormant));
}

template <class Items>
std::uint64_t sum_of_hashes(const Items& items) {
  constexpr std::size_t block_size = 4096;
  std::atomic<std::uint64_t> total = 0;
  for_each_block(items.size(), block_size, [&](Block block) {
    std::uint64_t sum = 0;
    for (std::size_t i = block.begin; i < block.end; ++i) {
      sum += hash_of(items[i]);
    }
    total += sum;
  });
  return total;
}

}  // namespace

SharedTable State::*home_of(EntityView entity) {
  if (!entity.kinetics->dormant) {
    return &State::awake;
  }
  return entity.profile().motion == Motion::fixed ? &State::fixed : &State::asleep;
}

EntityView State::find(EntityId id) const {
  for (const Table* table : tables()) {
    if (const EntityView entity = table->find(id)) {
      return entity;
    }
  }
  return {};
}

void State::for_each_entity(FunctionRef<void(EntityView)> visit) const {
  const auto sources = tables();
  std::array<std::size_t, 3> rows{};
  const auto next_id = [&](std::size_t source) {
    return rows[source] < sources[source]->size() ? sources[source]->id(rows[source]) : id_limit;
  };

  // Ids mostly come in long runs from one table.
  for (std::size_t left = size(); left > 0;) {
    const std::size_t source = std::ranges::min({0UL, 1UL, 2UL}, {}, next_id);
    const EntityId run_end = std::min(next_id((source + 1) % 3), next_id((source + 2) % 3));
    const Table& table = *sources[source];
    std::size_t row = rows[source];
    do {
      visit(table[row++]);
    } while (row < table.size() && table.id(row) < run_end);
    left -= row - rows[source];
    rows[source] = row;
  }
}

std::vector<Contact> State::all_contacts() const {
  std::vector<Contact> contacts;
  std::ranges::merge(live_contacts->items(), dormant_contacts->items(),
                     std::back_inserter(contacts), {}, ids_of, ids_of);
  return contacts;
}

State revised(const State& state, const Revision& revision) {
  FORETICK_ASSERT(std::ranges::is_sorted(revision.entities, {}, &Change::id));
  FORETICK_ASSERT(std::ranges::is_sorted(revision.added, {}, ids_of));
  State result = state;
  const bool any_dormant = revise_tables(revision.entities, result);
  revise_live_contacts(revision, result);
  if (any_dormant) {
    sort_out_dormant_contacts(revision, result);
  }
  if (!revision.joints.empty() || (any_dormant && !state.joints.empty())) {
    result.joints = revised_joints(state.joints, revision, *result.awake);
  }
  return result;
}

std::uint64_t content_hash(const State& state) {
  std::uint64_t sum =
      sum_of_hashes(state.live_contacts->items()) + sum_of_hashes(state.dormant_contacts->items());
  for (const Table* table : state.tables()) {
    sum += sum_of_hashes(*table);
  }
  for (const auto table : joint_tables) {
    sum += sum_of_hashes(state.joints.*table);
  }
  return sum;
}

}  // namespace foretick::detail

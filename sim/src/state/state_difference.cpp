#include <algorithm>

#include "math/prefetch.hpp"
#include "math/sort.hpp"
#include "state/state.hpp"

namespace foretick::detail {
namespace {

void append_differing_rows(const Table& first, const Table& second, std::vector<EntityId>& ids) {
  if (first.roster == second.roster) {
    constexpr std::size_t lookahead = 24;
    ids.reserve(ids.size() + first.size());
    for (std::size_t row = 0; row < first.size(); ++row) {
      prefetch_line(&first.kinetics[std::min(row + lookahead, first.size() - 1)]);
      if (!identical(first.kinetics[row], second.kinetics[row])) {
        ids.push_back(first.id(row));
      }
    }
    return;
  }

  std::size_t i = 0;
  std::size_t j = 0;
  while (i < first.size() || j < second.size()) {
    const EntityId id_i = i < first.size() ? first.id(i) : id_limit;
    const EntityId id_j = j < second.size() ? second.id(j) : id_limit;
    if (id_i != id_j || !identical(first[i], second[j])) {
      ids.push_back(std::min(id_i, id_j));
    }
    i += id_i <= id_j ? 1 : 0;
    j += id_j <= id_i ? 1 : 0;
  }
}

void blame(IdPair pair, const State& state, std::vector<EntityId>& ids) {
  const auto is_affected = [&](EntityId id) {
    const EntityView entity = state.find(id);
    return !is_wall(id) && (!entity || !entity.profile().is_independent());
  };
  const bool affects_a = is_affected(pair.a);
  const bool affects_b = is_affected(pair.b);
  if (affects_a || !affects_b) {
    ids.push_back(pair.a);
  }
  if (affects_b || (!affects_a && !is_wall(pair.b))) {
    ids.push_back(pair.b);
  }
}

void append_differing_contacts(std::span<const Contact> first, std::span<const Contact> second,
                               const State& state, std::vector<EntityId>& ids) {
  const auto next_pair = [](std::span<const Contact> contacts) {
    return contacts.empty() ? IdPair{id_limit, 0} : ids_of(contacts.front());
  };
  const auto take = [&](std::span<const Contact>& contacts, IdPair pair) {
    const std::span<const Contact> all = contacts;
    while (next_pair(contacts) == pair) {
      contacts = contacts.subspan(1);
    }
    return all.first(all.size() - contacts.size());
  };

  while (!first.empty() || !second.empty()) {
    const IdPair pair = std::min(next_pair(first), next_pair(second));
    if (!std::ranges::equal(take(first, pair), take(second, pair))) {
      blame(pair, state, ids);
    }
  }
}

void append_differing_joints(const JointTable& first, const JointTable& second,
                             std::vector<EntityId>& keys) {
  if (first.shares_all_with(second)) {
    return;
  }
  const bool has_same_rows = first.shares_joints_with(second);
  for (std::size_t row = 0; row < first.size(); ++row) {
    if (!identical(first[row], has_same_rows ? second[row] : second.find(first[row]->id))) {
      keys.push_back(joint_key(first[row]->id));
    }
  }
  for (std::size_t row = 0; !has_same_rows && row < second.size(); ++row) {
    if (!first.find(second[row]->id)) {
      keys.push_back(joint_key(second[row]->id));
    }
  }
}

}  // namespace

std::vector<EntityId> differing_ids(const State& first, const State& second) {
  std::vector<EntityId> ids;
  for (const auto table : state_tables) {
    if (first.*table != second.*table) {
      append_differing_rows(*(first.*table), *(second.*table), ids);
    }
  }
  for (const auto list : {&State::live_contacts, &State::dormant_contacts}) {
    if (first.*list != second.*list) {
      append_differing_contacts((first.*list)->items(), (second.*list)->items(), second, ids);
    }
  }
  for (const auto table : joint_tables) {
    append_differing_joints(first.joints.*table, second.joints.*table, ids);
  }

  if (!std::ranges::is_sorted(ids)) {
    unstable_sort(ids);
  }
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  return ids;
}

}  // namespace foretick::detail

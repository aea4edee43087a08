#include "world/bookmark.hpp"

#include <algorithm>

#include "math/sort.hpp"

namespace foretick::detail {
namespace {

bool stands_as(EntityView entity, EntityView earlier) {
  return earlier && entity.kinetics->position == earlier.kinetics->position &&
         entity.kinetics->angle == earlier.kinetics->angle &&
         entity.profile().digest == earlier.profile().digest;
}

/// `old` is the same table of the state that was `seen`.
void append_moved(const Table& table, const Table& old, const State& seen,
                  std::vector<EntityState>& states) {
  const bool has_same_rows = table.roster == old.roster;
  for (std::size_t row = 0; row < table.size(); ++row) {
    if (!stands_as(table[row], has_same_rows ? old[row] : seen.find(table.id(row)))) {
      states.push_back(state_of(table[row]));
    }
  }
}

void append_gone(const Table& old, const State& now, std::vector<EntityId>& ids) {
  for (std::size_t row = 0; row < old.size(); ++row) {
    if (!now.find(old.id(row))) {
      ids.push_back(old.id(row));
    }
  }
}

}  // namespace

void BookmarkAccess::read_moved(const State& now, Bookmark& bookmark,
                                std::vector<EntityState>& states) {
  const State seen = bookmark.seen_ ? *bookmark.seen_ : State{};
  states.clear();
  bookmark.gone_.clear();
  for (const auto table : state_tables) {
    if (now.*table == seen.*table) {
      continue;
    }
    const std::ptrdiff_t earlier = std::ssize(states);
    append_moved(*(now.*table), *(seen.*table), seen, states);
    std::ranges::inplace_merge(states, states.begin() + earlier, {}, &EntityState::id);
    if ((now.*table)->roster != (seen.*table)->roster) {
      append_gone(*(seen.*table), now, bookmark.gone_);
    }
  }
  unstable_sort(bookmark.gone_);
  bookmark.seen_ = std::make_shared<const State>(
      State{.awake = now.awake, .asleep = now.asleep, .fixed = now.fixed});
}

}  // namespace foretick::detail

#include "state/table.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "math/assert.hpp"
#include "math/huge_pages.hpp"
#include "math/prefetch.hpp"
#include "math/search.hpp"
#include "math/stop.hpp"

namespace foretick::detail {
namespace {

/// How deep a set of changes goes.
enum class Depth { nothing, kinetics, roster };

Depth depth_of(const Table& table, std::span<const RowChange> changes) {
  Depth depth = Depth::nothing;
  for (const RowChange& change : changes) {
    const EntityView old = table.find(change.id);
    if (identical(old, change.entity)) {
      continue;
    }
    if (!old || !change.entity || !identical(*old.identity, *change.entity.identity)) {
      return Depth::roster;
    }
    depth = Depth::kinetics;
  }
  return depth;
}

void overwrite_kinetics(const Table& old, std::span<const RowChange> changes, Table& table) {
  table.roster = old.roster;
  table.has_logic = old.has_logic;
  table.next_turn = old.next_turn;
  table.has_sensor_parts = old.has_sensor_parts;
  table.kinetics = old.kinetics;
  for (const RowChange& change : changes) {
    if (change.entity) {
      FORETICK_ASSERT(old.row_of(change.id) != no_index);
      table.kinetics[old.row_of(change.id)] = *change.entity.kinetics;
    }
  }
}

void merge_rows(const Table& old, std::span<const RowChange> changes, Table& table) {
  Roster roster;
  roster.reserve(old.size() + changes.size());
  reserve_for_random_access(table.kinetics, roster.capacity());
  const auto add = [&](EntityView entity) {
    roster.push_back(*entity.identity);
    table.take_note_of(*entity.identity);
    table.kinetics.push_back(*entity.kinetics);
  };

  std::size_t row = 0;
  for (const RowChange& change : changes) {
    poll_stop();
    for (; row < old.size() && old.id(row) <= change.id; ++row) {
      if (old.id(row) != change.id) {
        add(old[row]);
      }
    }
    if (change.entity) {
      add(change.entity);
    }
  }
  for (; row < old.size(); ++row) {
    add(old[row]);
  }

  if (roster.size() < roster.capacity() / 2) {
    roster.shrink_to_fit();
    table.kinetics.shrink_to_fit();
  }
  table.roster = std::make_shared<const Roster>(std::move(roster));
}

// Derived ids are spread evenly. So in a large table a few guesses come near one, and touch far
// less memory than halving would.
constexpr std::size_t rows_worth_guessing = 256;
constexpr int guess_count = 3;

std::size_t better_guess(std::span<const Identity> rows, EntityId id, std::size_t guess) {
  if (rows[guess].id < first_derived_id) {
    return guess;
  }
  const auto last = static_cast<double>(rows.size() - 1);
  const double rows_per_id = last / static_cast<double>(first_derived_id);
  const double miss = static_cast<double>(id) - static_cast<double>(rows[guess].id);
  return static_cast<std::size_t>(
      std::clamp(static_cast<double>(guess) + miss * rows_per_id, 0.0, last));
}

/// Some rows among which a derived id is, if it is there.
std::span<const Identity> rows_near(std::span<const Identity> rows, EntityId id) {
  std::size_t guess = rows.size() - 1;
  for (int step = 0; step < guess_count; ++step) {
    guess = better_guess(rows, id, guess);
  }

  std::size_t begin = guess;
  std::size_t end = guess + 1;
  for (std::size_t stride = 2; begin > 0 && rows[begin].id > id; stride *= 2) {
    end = std::exchange(begin, begin - std::min(begin, stride));
  }
  for (std::size_t stride = 2; end < rows.size() && rows[end].id <= id; stride *= 2) {
    begin = std::exchange(end, std::min(rows.size(), end + stride));
  }
  return rows.subspan(begin, end - begin);
}

}  // namespace

std::uint32_t Table::row_of(EntityId id) const {
  if (kinetics.empty()) {
    return no_index;
  }
  const std::uint64_t guess = likely_row_of(id);
  if (guess < size() && (*roster)[guess].id == id) {
    return static_cast<std::uint32_t>(guess);
  }

  const bool guesses = id >= first_derived_id && size() >= rows_worth_guessing;
  const Identity& last = last_up_to(guesses ? rows_near(*roster, id) : *roster, id, &Identity::id);
  return last.id == id ? static_cast<std::uint32_t>(&last - roster->data()) : no_index;
}

// Each guess waits for the row of the last. Made for many ids in turn, their waits overlap.
void Table::prefetch_rows(std::span<const EntityId> ids) const {
  if (size() < rows_worth_guessing) {
    return;
  }
  const std::span derived(std::ranges::lower_bound(ids, first_derived_id), ids.end());
  std::vector<std::size_t> guesses(derived.size(), size() - 1);
  for (int step = 0; step < guess_count; ++step) {
    for (std::size_t i = 0; i < derived.size(); ++i) {
      guesses[i] = better_guess(*roster, derived[i], guesses[i]);
      prefetch_line(&(*roster)[guesses[i]]);
    }
  }

  constexpr std::size_t usual_miss = 4;
  for (const std::size_t guess : guesses) {
    const std::size_t end = std::min(guess + usual_miss + 1, size());
    for (std::size_t row = guess - std::min(guess, usual_miss); row < end; ++row) {
      prefetch_line(&(*roster)[row]);
    }
  }
}

SharedTable empty_table() {
  // Pointers that own nothing cost no atomic operation to copy.
  static const Roster no_rows;
  static const Table table{{std::shared_ptr<void>(), &no_rows}, {}, false, {}};
  return {std::shared_ptr<void>(), &table};
}

SharedTable with_rows(const SharedTable& table, std::span<const RowChange> changes) {
  FORETICK_ASSERT(std::ranges::adjacent_find(changes, std::greater_equal(), &RowChange::id) ==
                  changes.end());
  const Depth depth = depth_of(*table, changes);
  if (depth == Depth::nothing) {
    return table;
  }
  auto changed = std::make_shared<Table>();
  if (depth == Depth::kinetics) {
    overwrite_kinetics(*table, changes, *changed);
  } else {
    merge_rows(*table, changes, *changed);
  }
  return changed;
}

}  // namespace foretick::detail

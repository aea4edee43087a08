#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "math/buffer.hpp"
#include "math/index_map.hpp"
#include "math/lazy.hpp"
#include "math/prefetch.hpp"
#include "state/entity.hpp"

namespace foretick::detail {

class BodyIndex;

using Roster = std::vector<Identity>;

/// Entities in id order. A table never changes once it is shared, and a tick that spawns and
/// destroys nothing hands its roster on to the next.
struct Table {
  [[nodiscard]] std::size_t size() const { return kinetics.size(); }
  [[nodiscard]] EntityId id(std::size_t row) const { return (*roster)[row].id; }

  [[nodiscard]] EntityView operator[](std::size_t row) const {
    return {&(*roster)[row], &kinetics[row]};
  }

  /// The entity's row, or `no_index`.
  [[nodiscard]] std::uint32_t row_of(EntityId id) const;

  [[nodiscard]] EntityView find(EntityId id) const {
    const std::uint32_t row = row_of(id);
    return row == no_index ? EntityView{} : (*this)[row];
  }

  /// Ids are mostly counted out without gaps, and then this is the entity's row. It may be another
  /// entity's, or past the end. The table is not empty.
  [[nodiscard]] std::uint64_t likely_row_of(EntityId id) const { return id - roster->front().id; }

  /// Asks the processor to fetch the identity in that row.
  void prefetch_likely_row(EntityId id) const {
    if (size() > 0 && likely_row_of(id) < size()) {
      prefetch_line(&(*roster)[likely_row_of(id)]);
    }
  }

  /// Asks the processor to fetch what `row_of` will read for these ids, which are in order.
  void prefetch_rows(std::span<const EntityId> ids) const;

  /// Brings what it knows of its roster up to date with one more row.
  void take_note_of(const Identity& identity) {
    has_sensor_parts = has_sensor_parts || identity.profile->has_sensor_parts;
    if (identity.logic) {
      has_logic = true;
      next_turn = std::min(next_turn, next_turn_of(identity));
    }
  }

  std::shared_ptr<const Roster> roster;
  Buffer<Kinetics> kinetics;
  bool has_logic = false;         ///< Of its roster. Without any, a tick skips game logic.
  Lazy<BodyIndex> index;          ///< Of the entities where they stand; see `index_of`.
  Tick next_turn = no_alarm;      ///< The earliest of its roster's.
  bool has_sensor_parts = false;  ///< Without any, a tick skips sensing.
};

using SharedTable = std::shared_ptr<const Table>;

[[nodiscard]] SharedTable empty_table();

/// What one row of a table should hold; nothing, if `entity` is empty.
struct RowChange {
  EntityId id = 0;
  EntityView entity{};
};

/// The table with `changes`, which are in id order. It shares what they leave as it was.
[[nodiscard]] SharedTable with_rows(const SharedTable& table, std::span<const RowChange> changes);

}  // namespace foretick::detail

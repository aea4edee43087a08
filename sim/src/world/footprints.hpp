#pragma once

#include <vector>

#include "broadphase/body_index.hpp"

namespace foretick::detail {

/// A footprint of the entity with this id.
struct Stamp {
  EntityId id = 0;
  Footprint footprint{};
};

/// Stamps, indexed when they are first searched if there are many.
class StampList {
 public:
  StampList() = default;
  explicit StampList(std::vector<Stamp> stamps) : stamps_(std::move(stamps)) {}

  [[nodiscard]] const std::vector<Stamp>& stamps() const { return stamps_; }

  /// Appends at least the ids of the stamps that meet `footprint` and pair with its filter.
  void query(const Footprint& footprint, const Rules& rules, std::vector<EntityId>& ids) const;

  void prefetch(const Footprint& footprint, GridPart part) const {
    if (const BodyIndex* index = index_.peek()) {
      index->prefetch(footprint, part);
    }
  }

  [[nodiscard]] Aabb bounds() const;
  [[nodiscard]] std::size_t memory_bytes() const;

 private:
  std::vector<Stamp> stamps_;
  Lazy<BodyIndex> index_;
};

/// Everywhere that every entity was during one tick.
struct Footprints {
  /// As for `StampList`.
  void query(const Footprint& footprint, const Rules& rules, std::vector<EntityId>& ids) const;

  [[nodiscard]] Aabb bounds(const Rules& rules) const;

  /// Without the roster and tables, which it shares.
  [[nodiscard]] std::size_t memory_bytes() const {
    return first_legs.grid().memory_bytes() + later.memory_bytes();
  }

  std::shared_ptr<const Roster> awake;
  BodyIndex first_legs;  ///< The tick's own grid, by row of `awake`.
  SharedTable asleep;
  SharedTable fixed;
  StampList later;  ///< Where the solver and impacts took bodies beyond that.
};

}  // namespace foretick::detail

#pragma once

#include <algorithm>
#include <bitset>
#include <memory>

#include "math/assert.hpp"
#include "math/search.hpp"
#include "world/footprints.hpp"
#include "world/story.hpp"

namespace foretick::detail {

/// How much a whole frame holds.
struct Totals {
  std::size_t entities = 0;
  std::size_t contacts = 0;
  std::size_t joints = 0;
};

/// Whether `test` holds for either id of a pair, or for the key of an event's joint.
template <class Item, class Test>
bool names_any(const Item& item, const Test& test) {
  if constexpr (std::is_same_v<Item, Event>) {
    if (item.joint != 0 && test(joint_key(item.joint))) {
      return true;
    }
  }
  return test(item.a) || test(item.b);
}

/// Ids in order, behind a small Bloom filter: most that are asked for are not there.
class CoveredIds {
 public:
  void reserve(std::size_t count) { ids_.reserve(count); }

  /// It must be above all so far.
  void add(EntityId id) {
    FORETICK_ASSERT(ids_.empty() || ids_.back() < id);
    ids_.push_back(id);
    maybe_.set(bit_of(id));
  }

  /// Or `no_index`.
  [[nodiscard]] std::uint32_t place_of(EntityId id) const {
    if (!maybe_[bit_of(id)]) {
      return no_index;
    }
    const EntityId& last = last_up_to(std::span(ids_), id, std::identity());
    return last == id ? static_cast<std::uint32_t>(&last - ids_.data()) : no_index;
  }

  [[nodiscard]] const std::vector<EntityId>& all() const { return ids_; }
  [[nodiscard]] std::size_t size() const { return ids_.size(); }

 private:
  static constexpr unsigned filter_bits = 11;

  static std::size_t bit_of(EntityId id) { return id * 0x9e3779b97f4a7c15U >> (64 - filter_bits); }

  std::vector<EntityId> ids_;
  std::bitset<std::size_t{1} << filter_bits> maybe_;
};

/// A tick told again for the entities and joints that it *covers*. It hides all that lies below it
/// about them: their states, legs and footprints, and every contact, event and link that names one.
/// With an entity it covers each joint that the entity has, or had, in that tick.
struct Patch {
  [[nodiscard]] bool covers(EntityId id) const { return ids.place_of(id) != no_index; }
  [[nodiscard]] std::size_t memory_bytes() const;

  [[nodiscard]] std::span<const std::uint64_t> joint_keys() const {
    return std::span(ids.all()).subspan(ends.size());
  }

  std::shared_ptr<const Patch> below;
  CoveredIds ids;            ///< Of entities, then the keys of joints.
  std::vector<Change> ends;  ///< One for each entity.
  ContactList contacts;
  Story story;  ///< What does not last the tick has an opening, to keep its stamps' filter alive.
  StampList stamps;
  Totals totals;
  JointTable joints{};  ///< Those that it covers and that last the tick.

  // Of this and all below it.
  std::size_t stacked_ids = 0;
  std::size_t stacked_bytes = 0;
};

/// Puts `patch` on top of its `below`, merging it with those that are not much larger, so that a
/// stack stays logarithmic in height and each entry is copied a logarithmic number of times.
[[nodiscard]] std::shared_ptr<const Patch> stack(Patch&& patch);

}  // namespace foretick::detail

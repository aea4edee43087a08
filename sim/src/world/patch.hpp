#pragma once

#include <algorithm>
#include <memory>

#include "world/footprints.hpp"
#include "world/story.hpp"

namespace foretick::detail {

/// How much a whole frame holds.
struct Totals {
  std::size_t entities = 0;
  std::size_t contacts = 0;
};

/// A tick told again for the entities that it *covers*. It hides all that lies below it about
/// them: their states, legs and footprints, and every contact, event and link that names one.
struct Patch {
  /// The entity's place in `ids` and `ends`, or `no_index`.
  [[nodiscard]] std::uint32_t place_of(EntityId id) const {
    const auto found = std::ranges::lower_bound(ids, id);
    return found != ids.end() && *found == id ? static_cast<std::uint32_t>(found - ids.begin())
                                              : no_index;
  }

  [[nodiscard]] bool covers(EntityId id) const { return std::ranges::binary_search(ids, id); }
  [[nodiscard]] std::size_t memory_bytes() const;

  std::shared_ptr<const Patch> below;
  std::vector<EntityId> ids;  ///< In order.
  std::vector<Change> ends;   ///< One for each id.
  ContactList contacts;
  Story story;  ///< With an opening for each id, which keeps alive the filters of `stamps`.
  StampList stamps;
  Totals totals;
};

/// Puts `patch` on top of its `below`, merging it with those that are not much larger, so that a
/// stack stays logarithmic in height and each entry is copied a logarithmic number of times.
[[nodiscard]] std::shared_ptr<const Patch> stack(Patch patch);

}  // namespace foretick::detail

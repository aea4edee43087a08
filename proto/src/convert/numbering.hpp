#pragma once

// The ids of a scene's entities, and of its joints.

#include <algorithm>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {

struct Placement {
  std::uint64_t id = 0;
  int index = 0;  ///< In the scene's list.

  [[nodiscard]] std::string path_in(std::string_view list) const {
    return indexed(list, static_cast<std::size_t>(index));
  }

  friend auto operator<=>(const Placement&, const Placement&) = default;
};

/// An item without an id takes the lowest that no item has, and that is not `taken`.
std::vector<Placement> in_id_order(const auto& items, std::unordered_set<std::uint64_t> taken) {
  for (const auto& item : items) {
    taken.insert(item.id());
  }

  std::uint64_t last_assigned = 0;
  const auto next_free_id = [&] {
    do {
      ++last_assigned;
    } while (taken.contains(last_assigned));
    return last_assigned;
  };

  std::vector<Placement> placements;
  placements.reserve(static_cast<std::size_t>(items.size()));
  for (int index = 0; index < items.size(); ++index) {
    placements.push_back({items[index].has_id() ? items[index].id() : next_free_id(), index});
  }
  std::sort(placements.begin(), placements.end());
  return placements;
}

/// Throws Error{already_exists} if two neighbours in id order share their id.
inline void check_distinct(Placement placement, Placement previous, std::string_view list) {
  if (placement.id == previous.id) {
    throw Error(ErrorCode::already_exists, "id",
                std::to_string(placement.id) + " is also the id of " + previous.path_in(list));
  }
}

}  // namespace foretick::io::detail

#include "broadphase/hit_log.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace foretick::detail {

void HitLog::append_pairs(std::size_t count) {
  // Most entries are misses, so they are read eight to a word.
  constexpr std::size_t entries_per_word = sizeof(std::uint64_t);
  static_assert(std::endian::native == std::endian::little && max_box_lanes <= 8);
  for (; count % entries_per_word != 0; ++count) {
    lanes[count] = 0;
  }

  const std::uint32_t* seeker_items = search.seekers->items.data();
  const std::uint32_t* target_items = search.targets->items.data();
  for (std::size_t first = 0; first < count; first += entries_per_word) {
    std::uint64_t hits = 0;
    std::memcpy(&hits, &lanes[first], sizeof(hits));

    for (; hits != 0; hits &= hits - 1) {
      const auto bit = static_cast<std::uint32_t>(std::countr_zero(hits));
      const std::uint32_t a = seeker_items[seekers[first + bit / 8]];
      const std::uint32_t b = target_items[targets[first + bit / 8] + bit % 8];

      if (search.order != PairOrder::ascending) {
        pairs.push_back(search.order == PairOrder::seeker_first ? ItemPair{a, b} : ItemPair{b, a});
      } else if (a != b) {
        pairs.push_back({std::min(a, b), std::max(a, b)});
      }
    }
  }
}

}  // namespace foretick::detail

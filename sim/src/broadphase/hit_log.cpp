#include "broadphase/hit_log.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace foretick::detail {
namespace {

constexpr std::size_t entries_per_mask = 64;

/// Bit i is set if byte i of these 64 is not zero.
std::uint64_t nonzero_bytes(const std::uint8_t* bytes) {
  static_assert(std::endian::native == std::endian::little && max_box_lanes <= 8);
  constexpr std::uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
  constexpr std::uint64_t gather_top_bits = 0x0002040810204081;

  std::uint64_t mask = 0;
  for (std::size_t at = 0; at < entries_per_mask; at += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes + at, sizeof(word));
    const std::uint64_t top_bits = (((word & low_bits) + low_bits) | word) & ~low_bits;
    mask |= (top_bits * gather_top_bits >> 56U) << at;
  }
  return mask;
}

}  // namespace

void HitLog::append_pairs(std::size_t count) {
  std::fill(lanes.begin() + count, lanes.end(), 0);
  const std::uint32_t* seeker_items = search.seekers->items.data();
  const std::uint32_t* target_items = search.targets->items.data();
  const std::uint32_t end = search.target->end;
  const PairOrder order = search.order;

  std::array<ItemPair, entries_per_mask * max_box_lanes> recent;

  // Most entries are misses, and a mask passes over those without a branch for each.
  for (std::size_t first = 0; first < count; first += entries_per_mask) {
    ItemPair* next = recent.data();
    for (std::uint64_t found = nonzero_bytes(&lanes[first]); found != 0; found &= found - 1) {
      const std::size_t entry = first + static_cast<std::size_t>(std::countr_zero(found));
      const std::uint32_t a = seeker_items[seekers[entry]];

      for (unsigned hits = lanes[entry]; hits != 0; hits &= hits - 1) {
        const std::uint32_t box = targets[entry] + static_cast<unsigned>(std::countr_zero(hits));
        const std::uint32_t b = target_items[box];
        if (box >= end || (order == PairOrder::ascending && a == b)) {
          continue;
        }
        const std::uint32_t lower = order == PairOrder::ascending      ? std::min(a, b)
                                    : order == PairOrder::seeker_first ? a
                                                                       : b;
        *next++ = {lower, a ^ b ^ lower};
      }
    }
    pairs.insert(pairs.end(), recent.data(), next);
  }
}

}  // namespace foretick::detail

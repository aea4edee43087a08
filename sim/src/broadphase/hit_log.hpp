#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "broadphase/box_scan.hpp"

namespace foretick::detail {

/// The results of vector box tests, on their way to a list of pairs.
///
/// Every test gets an entry, hit or miss. So the loop that tests has no branch on a result and no
/// store whose address waits for one, and the CPU can run many tests at once.
struct HitLog {
  static constexpr std::size_t capacity = 256;

  HitLog(const Search& logged, Buffer<ItemPair>& list) : search(logged), pairs(list) {}

  /// Appends the pairs that the first `count` entries found.
  void append_pairs(std::size_t count);

  const Search& search;
  Buffer<ItemPair>& pairs;

  // Entry i says that box seekers[i] overlaps box targets[i] + k for each bit k of lanes[i].
  // That box may lie past the end of the target bucket.
  std::array<std::uint8_t, capacity> lanes;
  std::array<std::uint32_t, capacity> seekers;
  std::array<std::uint32_t, capacity> targets;
};

}  // namespace foretick::detail

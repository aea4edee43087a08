#pragma once

// The grid's vector kernels. They use the best instructions that the CPU has.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "broadphase/grid_types.hpp"
#include "broadphase/sorted_boxes.hpp"

namespace foretick::detail {

/// How a seeking box and a box that it finds make a pair.
enum class PairOrder : std::uint8_t {
  ascending,  ///< (lower item, higher item), and no pair if they are equal.
  seeker_first,
  seeker_second,
};

/// Some boxes of one bucket, which look for the boxes of a target bucket that they overlap.
/// If the target is their own bucket, only one box of each pair finds the other.
struct Search {
  const SortedBoxes* seekers;
  std::uint32_t begin;
  std::uint32_t end;
  const SortedBoxes* targets;
  const Bucket* target;
  PairOrder order;
};

/// Appends the pairs that `search` finds, and moves its `begin` past the seekers that are done.
/// Stops early once it has appended `enough`.
void scan_for_pairs(Search& search, std::size_t enough, Buffer<ItemPair>& pairs);

/// At least the number of the bucket's boxes that overlap `region`, and 0 if none does.
/// The region must overlap the bucket's bounds.
[[nodiscard]] std::size_t count_in_region(const SortedBoxes& boxes, const Bucket& bucket,
                                          const FloatBox& region);

/// Appends the item of each box in `classes` that overlaps `box`.
void scan_for_items(const SortedBoxes& boxes, const Aabb& box, ClassMask classes,
                    std::vector<std::uint32_t>& items);

}  // namespace foretick::detail

#pragma once

#include <cstdint>
#include <vector>

#include "broadphase/box_scan.hpp"
#include "broadphase/grid_types.hpp"
#include "broadphase/sorted_boxes.hpp"

namespace foretick::detail {

/// The most seekers in one search, which is one thread's task.
inline constexpr std::uint32_t seekers_per_search = 2048;

/// Replaces `searches` with ones that together find each pair of one grid's boxes.
void plan_within(const SortedBoxes& boxes, const ClassMatrix& pairing,
                 std::vector<Search>& searches);

/// The same for a box of `first` with a box of `second`.
void plan_between(const SortedBoxes& first, const SortedBoxes& second, const ClassMatrix& pairing,
                  std::vector<Search>& searches);

}  // namespace foretick::detail

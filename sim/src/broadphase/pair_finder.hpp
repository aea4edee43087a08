#pragma once

#include <cstddef>
#include <vector>

#include "broadphase/box_scan.hpp"
#include "broadphase/grid_types.hpp"
#include "broadphase/sorted_boxes.hpp"

namespace foretick::detail {

/// Lists overlapping boxes: a plan says which buckets search which, and `run` carries it out.
class PairFinder {
 public:
  void plan_within(const SortedBoxes& boxes, const ClassMatrix& pairing);
  void plan_between(const SortedBoxes& first, const SortedBoxes& second,
                    const ClassMatrix& pairing);

  /// Replaces `pairs` with what the plan finds, sorted and each once.
  /// Returns false, with no pairs, if there are over `limit`.
  [[nodiscard]] bool run(std::size_t limit, Buffer<ItemPair>& pairs);

 private:
  /// A bucket, with the grid that it is part of.
  struct Side {
    const SortedBoxes& boxes;
    const Bucket& bucket;
  };

  /// One thread's finds, on a cache line of their own.
  struct alignas(64) Finds {
    Buffer<ItemPair> pairs;
  };

  void plan_cheaper_search(Side first, Side second, bool within_grid);
  void plan_search(Side seekers, Side targets, PairOrder order);
  void search_inline(std::size_t budget, Buffer<ItemPair>& pairs);
  void search_in_parallel(std::size_t budget, Buffer<ItemPair>& pairs);
  void sort_and_drop_repeats(Buffer<ItemPair>& pairs);

  std::vector<Search> searches_;
  std::vector<Finds> finds_;
  Buffer<ItemPair> spare_;
  std::vector<std::size_t> block_starts_;
};

}  // namespace foretick::detail

#pragma once

#include <cstddef>
#include <vector>

#include "broadphase/box_scan.hpp"
#include "broadphase/grid_types.hpp"
#include "broadphase/sorted_boxes.hpp"

namespace foretick::detail {

/// Lists overlapping boxes, as `Grid` describes. Between calls it holds only memory to reuse.
class PairFinder {
 public:
  [[nodiscard]] bool find_within(const SortedBoxes& boxes, const ClassMatrix& pairing,
                                 std::size_t limit, Buffer<ItemPair>& pairs);
  [[nodiscard]] bool find_between(const SortedBoxes& first, const SortedBoxes& second,
                                  const ClassMatrix& pairing, std::size_t limit,
                                  Buffer<ItemPair>& pairs);

 private:
  /// One thread's finds, on a cache line of their own.
  struct alignas(64) Finds {
    Buffer<ItemPair> pairs;
  };

  struct Part {
    std::size_t begin;
    std::size_t end;
  };

  bool run(std::size_t limit, Buffer<ItemPair>& pairs);
  void search_inline(std::size_t budget, Buffer<ItemPair>& pairs);
  void search_in_parallel(std::size_t budget, Buffer<ItemPair>& pairs);
  void sort_and_drop_repeats(Buffer<ItemPair>& pairs);

  std::vector<Search> searches_;
  std::vector<Finds> finds_;
  Buffer<ItemPair> spare_;
  std::vector<Part> parts_;
};

}  // namespace foretick::detail

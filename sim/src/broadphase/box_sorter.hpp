#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "broadphase/bulk.hpp"
#include "broadphase/sorted_boxes.hpp"
#include "math/parallel.hpp"

namespace foretick::detail {

/// Builds a grid's contents. Between calls it holds only memory to reuse.
class BoxSorter {
 public:
  void sort(const GridInput& input, SortedBoxes& sorted);

 private:
  /// Names a bucket by its class and level.
  using BucketKey = std::uint16_t;
  static constexpr std::size_t bucket_keys = max_box_classes * max_grid_levels;

  struct Tally : BoxTally {
    BucketKey key = 0;
  };

  /// What is known of one block of the input.
  struct Census {
    std::vector<Tally> tallies;
    Buffer<std::uint32_t> others;  ///< The boxes that were not tallied in bulk,
    Buffer<BucketKey> keys;        ///< and their buckets.
  };

  struct SlottedBox {
    FloatBox box;
    std::uint32_t item;
    std::uint32_t slot;
  };

  void tally_buckets(const GridInput& input);
  void tally_block(const GridInput& input, const LevelScale& scale, Block block);
  void lay_out_buckets(SortedBoxes& sorted);
  void assign_slots(const GridInput& input, const SortedBoxes& sorted);
  void sort_by_slot(const GridInput& input, SortedBoxes& sorted);

  BucketKey bulk_key_ = 0;
  std::vector<Census> censuses_;
  std::vector<Tally> tallies_;
  Buffer<std::uint16_t> bucket_of_key_;
  Buffer<std::uint32_t> slots_;
  Buffer<std::uint32_t> cursors_;
  Buffer<SlottedBox> by_sector_;
};

}  // namespace foretick::detail

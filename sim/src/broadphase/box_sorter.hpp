#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "broadphase/grid_types.hpp"
#include "broadphase/level_scale.hpp"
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

  /// What a bucket needs to know about its boxes before it can place them.
  struct Tally {
    FloatBox bounds = empty_float_box;
    float width = 0;
    float height = 0;
    std::uint32_t count = 0;
    BucketKey key = 0;
  };

  struct SlottedBox {
    std::uint32_t index;  ///< In the input.
    std::uint32_t slot;
  };

  void tally_buckets(const GridInput& input);
  void tally_block(const GridInput& input, const LevelScale& scale, Block block);
  void lay_out_buckets(SortedBoxes& sorted);
  void assign_slots(const GridInput& input, const SortedBoxes& sorted);
  void sort_by_slot(SortedBoxes& sorted);
  void gather(const GridInput& input, SortedBoxes& sorted) const;

  std::vector<std::vector<Tally>> block_tallies_;
  std::vector<Tally> tallies_;
  Buffer<std::uint16_t> bucket_of_key_;
  Buffer<BucketKey> keys_;
  Buffer<std::uint32_t> slots_;
  Buffer<std::uint32_t> cursors_;
  Buffer<SlottedBox> by_sector_;
  Buffer<std::uint32_t> order_;  ///< Where in the input each sorted box is.
};

}  // namespace foretick::detail

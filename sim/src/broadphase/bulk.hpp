#pragma once

// Most of a grid's boxes usually share one bucket. These vector kernels deal with that bulk, and
// leave the rest to be handled one by one.

#include <cstdint>
#include <span>

#include "broadphase/bucket.hpp"
#include "broadphase/grid_types.hpp"
#include "broadphase/level_scale.hpp"
#include "math/buffer.hpp"
#include "math/parallel.hpp"

namespace foretick::detail {

/// What a bucket needs to know about its boxes before it can place them.
struct BoxTally {
  void add(const BoxTally& other) {
    bounds = merged(bounds, other.bounds);
    width = std::max(width, other.width);
    height = std::max(height, other.height);
    count += other.count;
  }

  FloatBox bounds = empty_float_box;
  float width = 0;
  float height = 0;
  std::uint32_t count = 0;
};

inline constexpr std::size_t max_tally_block = 4096;

/// Tallies most of a block's boxes that are of `box_class` and of the scale's bulk level, and
/// replaces `others` with the indices of all the rest.
[[nodiscard]] BoxTally tally_bulk(const GridInput& input, Block block, const LevelScale& scale,
                                  std::uint8_t box_class, Buffer<std::uint32_t>& others);

/// Gives every box that `tally_bulk` would count its slot in `bucket`, and the others any number.
void assign_bulk_slots(const GridInput& input, Block block, const Bucket& bucket,
                       std::span<std::uint32_t> slots);

}  // namespace foretick::detail

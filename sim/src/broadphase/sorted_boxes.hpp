#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "broadphase/bucket.hpp"
#include "math/buffer.hpp"

namespace foretick::detail {

/// The most boxes that one instruction tests. Wider vectors would mostly hold boxes of far cells.
inline constexpr std::size_t max_box_lanes = 8;

/// For each byte, the numbers of the bits that are set in it.
inline constexpr auto numbers_of_bits = [] {
  std::array<std::array<std::uint8_t, max_box_lanes>, 1U << max_box_lanes> table{};
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    std::size_t count = 0;
    for (std::uint8_t bit = 0; bit < max_box_lanes; ++bit) {
      if ((bits >> bit & 1U) != 0) {
        table[bits][count++] = bit;
      }
    }
  }
  return table;
}();

/// Boxes as an array for each edge. `Float` is float or const float.
template <class Float>
struct BoxColumns {
  Float* min_x;
  Float* min_y;
  Float* max_x;
  Float* max_y;

  BoxColumns(Float* edges, std::size_t stride)
      : min_x(edges), min_y(min_x + stride), max_x(min_y + stride), max_y(max_x + stride) {}

  [[nodiscard]] FloatBox get(std::size_t i) const {
    return {min_x[i], min_y[i], max_x[i], max_y[i]};
  }

  void set(std::size_t i, const FloatBox& box) const {
    min_x[i] = box.min_x;
    min_y[i] = box.min_y;
    max_x[i] = box.max_x;
    max_y[i] = box.max_y;
  }
};

/// All that a grid keeps: 24 bytes a box, in order of bucket and then of slot.
/// `items` and each column of `edges` end with `max_box_lanes` of padding for vector loads.
struct SortedBoxes {
  Vec2 origin{};
  std::vector<Bucket> buckets{};
  Buffer<float> edges{};
  Buffer<std::uint32_t> items{};
  Buffer<std::uint32_t> slot_starts{};  ///< Each slot's first box, and then the last one's end.

  [[nodiscard]] BoxColumns<float> columns() { return {edges.data(), items.size()}; }
  [[nodiscard]] BoxColumns<const float> columns() const { return {edges.data(), items.size()}; }
};

}  // namespace foretick::detail

#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "broadphase/float_box.hpp"

namespace foretick::detail {

inline constexpr std::size_t max_grid_levels = 32;

/// Sorts boxes by size into levels that are a factor of four apart.
class LevelScale {
 public:
  /// Places the steps between levels so that one level holds the bulk of `boxes`, and snugly.
  /// There must be at least one box.
  explicit LevelScale(std::span<const FloatBox> boxes);

  [[nodiscard]] std::uint32_t level(const FloatBox& box) const {
    constexpr int last_level = max_grid_levels - 1;
    const int levels_up = (size_bin(box) - first_bin_) >> bin_bits;
    return static_cast<std::uint32_t>(std::clamp(levels_up, 0, last_level));
  }

  /// A level is cut into 2^this bins of size.
  static constexpr int bin_bits = 3;

  /// A float's bits are close to its logarithm: 2^24 of them make a factor of four.
  static constexpr int bin_shift = 24 - bin_bits;

  static constexpr int bulk_level = max_grid_levels / 2;

  /// Where level 0 starts.
  [[nodiscard]] int first_bin() const { return first_bin_; }

 private:
  [[nodiscard]] static int size_bin(const FloatBox& box) {
    const float size = std::max(box.max_x - box.min_x, box.max_y - box.min_y);
    return std::bit_cast<std::int32_t>(size) >> bin_shift;
  }

  int first_bin_ = 0;
};

}  // namespace foretick::detail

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
  /// Places the steps between levels so that most of `boxes` are nearly the largest of theirs.
  explicit LevelScale(std::span<const FloatBox> boxes);

  [[nodiscard]] std::uint32_t level(const FloatBox& box) const {
    const std::int32_t steps = (log_size(box) >> 1) - (first_step_ >> 1);
    return static_cast<std::uint32_t>(std::clamp(steps >> (level_shift - 1), 0, last_level));
  }

 private:
  static constexpr int level_shift = 24;
  static constexpr std::int32_t last_level = max_grid_levels - 1;

  /// A float's bits are close to its logarithm: 2^24 of them make a factor of four.
  [[nodiscard]] static std::int32_t log_size(const FloatBox& box) {
    return std::bit_cast<std::int32_t>(std::max(box.max_x - box.min_x, box.max_y - box.min_y));
  }

  std::int32_t first_step_ = 0;  ///< The `log_size` at which level 0 starts.
};

}  // namespace foretick::detail

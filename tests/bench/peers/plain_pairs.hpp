#pragma once

// The two ways to find overlapping boxes that a hierarchical grid is there to replace.

#include <cstdint>
#include <span>
#include <vector>

#include "broadphase/float_box.hpp"
#include "peers/cgal_boxes.hpp"

namespace foretick::bench {

/// Tests every box against every other.
[[nodiscard]] std::vector<IndexPair> pairs_by_brute_force(std::span<const detail::FloatBox> boxes);

/// One level of equal cells over the bounds of the boxes. A box is listed in each cell it covers.
class UniformGrid {
 public:
  const std::vector<IndexPair>& find_pairs(std::span<const detail::FloatBox> boxes,
                                           float cell_size);

 private:
  struct Entry {
    detail::FloatBox box;
    std::uint32_t index;
  };

  [[nodiscard]] std::size_t column(float x) const;
  [[nodiscard]] std::size_t row(float y) const;

  template <class Visit>
  void for_each_cell(const detail::FloatBox& box, const Visit& visit) const;

  void fill(std::span<const detail::FloatBox> boxes);
  void pair_cell(std::size_t cell);

  detail::FloatBox bounds_{};
  float cells_per_unit_ = 0;
  std::size_t columns_ = 0;
  std::vector<std::uint32_t> starts_;  // Of each cell's entries, and then the last one's end.
  std::vector<Entry> entries_;
  std::vector<IndexPair> pairs_;
};

}  // namespace foretick::bench

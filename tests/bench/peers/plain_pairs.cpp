#include "peers/plain_pairs.hpp"

#include <algorithm>
#include <numeric>

namespace foretick::bench {

using detail::FloatBox;

std::vector<IndexPair> pairs_by_brute_force(std::span<const FloatBox> boxes) {
  std::vector<IndexPair> pairs;
  for (std::uint32_t a = 0; a < boxes.size(); ++a) {
    const FloatBox box = boxes[a];
    for (std::uint32_t b = a + 1; b < boxes.size(); ++b) {
      // One test that nearly always fails is quicker than four that cannot be predicted.
      const float gap = std::max(std::max(box.min_x - boxes[b].max_x, boxes[b].min_x - box.max_x),
                                 std::max(box.min_y - boxes[b].max_y, boxes[b].min_y - box.max_y));
      if (gap <= 0) {
        pairs.emplace_back(a, b);
      }
    }
  }
  return pairs;
}

std::size_t UniformGrid::column(float x) const {
  return static_cast<std::uint32_t>((x - bounds_.min_x) * cells_per_unit_);
}

std::size_t UniformGrid::row(float y) const {
  return static_cast<std::uint32_t>((y - bounds_.min_y) * cells_per_unit_);
}

template <class Visit>
void UniformGrid::for_each_cell(const FloatBox& box, const Visit& visit) const {
  for (std::size_t y = row(box.min_y); y <= row(box.max_y); ++y) {
    for (std::size_t x = column(box.min_x); x <= column(box.max_x); ++x) {
      visit(y * columns_ + x);
    }
  }
}

const std::vector<IndexPair>& UniformGrid::find_pairs(std::span<const FloatBox> boxes,
                                                      float cell_size) {
  bounds_ = std::accumulate(boxes.begin(), boxes.end(), detail::empty_float_box,
                            [](const FloatBox& a, const FloatBox& b) { return merged(a, b); });
  cells_per_unit_ = 1 / cell_size;
  columns_ = column(bounds_.max_x) + 1;
  fill(boxes);

  pairs_.clear();
  for (std::size_t cell = 0; cell + 1 < starts_.size(); ++cell) {
    pair_cell(cell);
  }
  return pairs_;
}

void UniformGrid::fill(std::span<const FloatBox> boxes) {
  starts_.assign(columns_ * (row(bounds_.max_y) + 1) + 1, 0);
  for (const FloatBox& box : boxes) {
    for_each_cell(box, [&](std::size_t cell) { ++starts_[cell]; });
  }

  // Each becomes its cell's end, and is counted down to its start as the cell fills.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(starts_.back());
  for (std::uint32_t index = 0; index < boxes.size(); ++index) {
    const FloatBox& box = boxes[index];
    for_each_cell(box, [&](std::size_t cell) { entries_[--starts_[cell]] = {box, index}; });
  }
}

void UniformGrid::pair_cell(std::size_t cell) {
  for (std::uint32_t first = starts_[cell]; first < starts_[cell + 1]; ++first) {
    for (std::uint32_t second = first + 1; second < starts_[cell + 1]; ++second) {
      const FloatBox& a = entries_[first].box;
      const FloatBox& b = entries_[second].box;

      // Only the cell that holds the lower corner of an overlap reports it.
      if (overlaps(a, b) &&
          row(std::max(a.min_y, b.min_y)) * columns_ + column(std::max(a.min_x, b.min_x)) == cell) {
        pairs_.emplace_back(entries_[first].index, entries_[second].index);
      }
    }
  }
}

}  // namespace foretick::bench

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace foretick::bench {

using IndexPair = std::pair<std::uint32_t, std::uint32_t>;

/// Boxes for CGAL's `box_self_intersection_d`, which takes them as floats.
class CgalBoxes {
 public:
  CgalBoxes();
  ~CgalBoxes();

  /// Adds a box, whose index is the number added before it.
  void add(float min_x, float min_y, float max_x, float max_y);

  /// Puts the boxes back in the order they were added. A search leaves them partly sorted.
  void reset();

  /// The boxes that overlap or touch, in no order. Under `cutoff` boxes, CGAL scans.
  const std::vector<IndexPair>& find_pairs(std::ptrdiff_t cutoff);

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace foretick::bench

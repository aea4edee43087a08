#include "peers/cgal_boxes.hpp"

#include <CGAL/box_intersection_d.h>

#include <array>

namespace foretick::bench {
namespace {

/// The smallest box that CGAL's default traits accept.
struct IndexedBox {
  using NT = float;
  using ID = std::uint32_t;

  std::array<float, 2> min;
  std::array<float, 2> max;
  ID index;

  static int dimension() { return 2; }
  [[nodiscard]] ID id() const { return index; }
  [[nodiscard]] float min_coord(int axis) const { return min[static_cast<std::size_t>(axis)]; }
  [[nodiscard]] float max_coord(int axis) const { return max[static_cast<std::size_t>(axis)]; }
};

}  // namespace

struct CgalBoxes::Data {
  std::vector<IndexedBox> added;
  std::vector<IndexedBox> boxes;
  std::vector<IndexPair> pairs;
};

CgalBoxes::CgalBoxes() : data_(std::make_unique<Data>()) {}

CgalBoxes::~CgalBoxes() = default;

void CgalBoxes::add(float min_x, float min_y, float max_x, float max_y) {
  const auto index = static_cast<std::uint32_t>(data_->added.size());
  data_->added.push_back({{min_x, min_y}, {max_x, max_y}, index});
}

void CgalBoxes::reset() { data_->boxes = data_->added; }

const std::vector<IndexPair>& CgalBoxes::find_pairs(std::ptrdiff_t cutoff) {
  std::vector<IndexPair>& pairs = data_->pairs;
  pairs.clear();
  CGAL::box_self_intersection_d(
      data_->boxes.begin(), data_->boxes.end(),
      [&](const IndexedBox& a, const IndexedBox& b) { pairs.emplace_back(a.index, b.index); },
      cutoff);
  return pairs;
}

}  // namespace foretick::bench

#include "broadphase/box_set.hpp"

namespace foretick::detail {

void BoxSet::reset(const Torus& torus) {
  torus_ = torus;
  footprints_.clear();
  indexed_ = 0;
}

void BoxSet::add(const Footprint& footprint) {
  // A rebuild costs about as much for each box as this many steps of a scan.
  constexpr std::size_t rebuild_cost = 48;

  footprints_.push_back(footprint);
  const std::size_t recent = footprints_.size() - indexed_;
  if (recent * recent > rebuild_cost * footprints_.size()) {
    indexed_ = footprints_.size();
    index_.rebuild(indexed_, footprint.box.min, torus_, scratch_,
                   [&](std::size_t item) { return footprints_[item]; });
  }
}

void BoxSet::query(const Footprint& footprint, std::vector<std::uint32_t>& items) const {
  if (indexed_ > 0) {
    index_.query(footprint, items);
  }
  for (auto item = static_cast<std::uint32_t>(indexed_); item < footprints_.size(); ++item) {
    const Aabb& box = footprints_[item].box;
    if (torus_ ? overlaps(torus_, footprint.box, box) : overlaps(footprint.box, box)) {
      items.push_back(item);
    }
  }
}

}  // namespace foretick::detail

#include "broadphase/box_set.hpp"

namespace foretick::detail {

void BoxSet::reset(const Torus& torus) {
  torus_ = torus;
  footprints_.clear();
  indexed_ = 0;
  layer_count_ = 0;
}

void BoxSet::add(const Footprint& footprint) {
  constexpr std::size_t most_to_scan = 128;
  footprints_.push_back(footprint);
  if (footprints_.size() - indexed_ > most_to_scan) {
    index_recent();
  }
}

void BoxSet::index_recent() {
  constexpr std::size_t growth = 8;
  std::uint32_t first = indexed_;
  indexed_ = static_cast<std::uint32_t>(footprints_.size());
  while (layer_count_ > 0 &&
         first - layers_[layer_count_ - 1].first < growth * (indexed_ - first)) {
    first = layers_[--layer_count_].first;
  }

  layers_.resize(std::max(layers_.size(), layer_count_ + 1));
  Layer& layer = layers_[layer_count_++];
  layer.first = first;
  layer.index.rebuild(indexed_ - first, footprints_.back().box.min, torus_, scratch_,
                      [&](std::size_t item) { return footprints_[first + item]; });
}

void BoxSet::query(const Footprint& footprint, std::vector<std::uint32_t>& items) const {
  for (const Layer& layer : std::span(layers_).first(layer_count_)) {
    const std::size_t known = items.size();
    layer.index.query(footprint, items);
    for (std::uint32_t& item : std::span(items).subspan(known)) {
      item += layer.first;
    }
  }
  for (std::uint32_t item = indexed_; item < footprints_.size(); ++item) {
    const Aabb& box = footprints_[item].box;
    if (torus_ ? overlaps(torus_, footprint.box, box) : overlaps(footprint.box, box)) {
      items.push_back(item);
    }
  }
}

}  // namespace foretick::detail

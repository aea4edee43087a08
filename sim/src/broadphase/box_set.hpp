#pragma once

#include <vector>

#include "broadphase/body_index.hpp"

namespace foretick::detail {

/// Footprints that are added one at a time between queries. Recent ones are scanned; the rest are
/// in a few grids, each several times the size of the next, so that each is sorted only a few
/// times.
class BoxSet {
 public:
  void reset(const Torus& torus);

  /// Items are numbered in the order that they are added.
  void add(const Footprint& footprint);

  [[nodiscard]] const Aabb& box_of(std::uint32_t item) const { return footprints_[item].box; }

  /// Appends at least the items that meet `footprint` and whose filters pair with its own.
  void query(const Footprint& footprint, std::vector<std::uint32_t>& items) const;

 private:
  /// The items from `first` up to those of the next.
  struct Layer {
    std::uint32_t first = 0;
    BodyIndex index;
  };

  void index_recent();

  Torus torus_;
  std::vector<Footprint> footprints_;
  std::uint32_t indexed_ = 0;
  std::vector<Layer> layers_;
  std::size_t layer_count_ = 0;  // The others only keep their memory.
  IndexScratch scratch_;
};

}  // namespace foretick::detail

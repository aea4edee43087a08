#pragma once

#include <vector>

#include "broadphase/body_index.hpp"

namespace foretick::detail {

/// Footprints that are added one at a time between queries. Recent ones are scanned; the rest are
/// in a grid that is rebuilt whenever scanning has come to cost as much.
class BoxSet {
 public:
  void reset(const Torus& torus);

  /// Items are numbered in the order that they are added.
  void add(const Footprint& footprint);

  /// Appends at least the items that meet `footprint` and whose filters pair with its own.
  void query(const Footprint& footprint, std::vector<std::uint32_t>& items) const;

 private:
  Torus torus_;
  std::vector<Footprint> footprints_;
  std::size_t indexed_ = 0;
  BodyIndex index_;
  IndexScratch scratch_;
};

}  // namespace foretick::detail

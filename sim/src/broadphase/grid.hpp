#pragma once

#include <cstdint>
#include <vector>

#include "broadphase/box_sorter.hpp"
#include "broadphase/grid_types.hpp"
#include "broadphase/pair_finder.hpp"
#include "broadphase/sorted_boxes.hpp"
#include "foretick/stats.hpp"
#include "math/aabb.hpp"
#include "math/buffer.hpp"

namespace foretick::detail {

/// Memory that grids borrow while they build and pair. Reusing it spares allocations.
class GridScratch {
  friend class Grid;

  BoxSorter sorter_;
  PairFinder finder_;
};

/// A hierarchical grid: each box sits in one cell of the level that suits its size.
class Grid {
 public:
  void rebuild(const GridInput& input, GridScratch& scratch);

  /// Replaces `pairs` with the items whose boxes overlap and whose classes pair, each once, as
  /// (lower, higher), sorted. Returns false, soon and in bounded memory, if there are over `limit`.
  /// `pairing` must be symmetric. No item pairs with itself.
  [[nodiscard]] bool find_pairs(const ClassMatrix& pairing, std::size_t limit, GridScratch& scratch,
                                Buffer<ItemPair>& pairs) const;

  /// The same between two grids, as (this grid's item, the other's), sorted. Rows of `pairing` are
  /// this grid's classes. The cost follows the part of `other` that is near this grid's boxes.
  /// Each grid numbers its own items, so equal numbers do pair.
  [[nodiscard]] bool find_pairs_with(const Grid& other, const ClassMatrix& pairing,
                                     std::size_t limit, GridScratch& scratch,
                                     Buffer<ItemPair>& pairs) const;

  /// Appends the item of each box in `classes` that overlaps `box`, in no set order.
  void query(const Aabb& box, ClassMask classes, std::vector<std::uint32_t>& items) const;

  /// Asks the processor to fetch what a small `query` will read.
  void prefetch(const Aabb& box, ClassMask classes, GridPart part) const;

  /// A number below 1024 for where in memory the boxes near a point mostly are.
  [[nodiscard]] std::uint16_t district_of(Vec2 point) const;

  /// Contains every box.
  [[nodiscard]] Aabb bounds() const;

  /// The occupied levels, finest first.
  [[nodiscard]] std::vector<GridLevel> levels() const;
  [[nodiscard]] const SortedBoxes& boxes() const { return boxes_; }
  [[nodiscard]] std::size_t memory_bytes() const;

 private:
  SortedBoxes boxes_;
};

}  // namespace foretick::detail

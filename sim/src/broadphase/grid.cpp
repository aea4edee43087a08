#include "broadphase/grid.hpp"

#include <algorithm>
#include <array>

#include "broadphase/box_scan.hpp"

namespace foretick::detail {

void Grid::rebuild(const GridInput& input, GridScratch& scratch) {
  scratch.sorter_.sort(input, boxes_);
}

bool Grid::find_pairs(const ClassMatrix& pairing, std::size_t limit, GridScratch& scratch,
                      Buffer<ItemPair>& pairs) const {
  return scratch.finder_.find_within(boxes_, pairing, limit, pairs);
}

bool Grid::find_pairs_with(const Grid& other, const ClassMatrix& pairing, std::size_t limit,
                           GridScratch& scratch, Buffer<ItemPair>& pairs) const {
  return scratch.finder_.find_between(boxes_, other.boxes_, pairing, limit, pairs);
}

void Grid::query(const Aabb& box, ClassMask classes, std::vector<std::uint32_t>& items) const {
  scan_for_items(boxes_, box, classes, items);
}

Aabb Grid::bounds() const {
  Aabb all;
  for (const Bucket& bucket : boxes_.buckets) {
    all = merged(all, shifted(to_aabb(bucket.bounds), boxes_.origin));
  }
  return all;
}

std::vector<GridLevel> Grid::levels() const {
  std::array<GridLevel, max_grid_levels> all{};
  for (const Bucket& bucket : boxes_.buckets) {
    GridLevel& level = all[bucket.level];
    level.cell_size = std::max<double>({level.cell_size, bucket.cell_width, bucket.cell_height});
    level.entities += bucket.size();
  }

  const auto empty = std::ranges::remove(all, std::size_t{0}, &GridLevel::entities);
  return {all.begin(), empty.begin()};
}

std::size_t Grid::memory_bytes() const {
  return heap_bytes(boxes_.buckets) + heap_bytes(boxes_.edges) + heap_bytes(boxes_.items) +
         heap_bytes(boxes_.slot_starts);
}

}  // namespace foretick::detail

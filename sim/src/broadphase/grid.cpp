#include "broadphase/grid.hpp"

#include <algorithm>
#include <array>

#include "broadphase/box_scan.hpp"
#include "math/assert.hpp"
#include "math/prefetch.hpp"

namespace foretick::detail {

void Grid::rebuild(const GridInput& input, GridScratch& scratch) {
  FORETICK_ASSERT(input.classes.size() == input.boxes.size());
  FORETICK_ASSERT(input.last_items.size() <= input.boxes.size());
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

void Grid::prefetch(const Aabb& box, ClassMask classes, GridPart part) const {
  constexpr std::int32_t most_rows = 5;
  keep_calls();

  const FloatBox rounded = round_outward(box, boxes_.origin);
  const auto columns = boxes_.columns();
  for (const Bucket& bucket : boxes_.buckets) {
    if (!has_class(classes, bucket.box_class) || bucket.is_flat() ||
        !overlaps(rounded, bucket.bounds)) {
      continue;
    }

    const CellRange cells = bucket.cells_near(rounded);
    const std::int32_t last_row = std::min(cells.last_row, cells.first_row + most_rows - 1);
    for (std::int32_t row = cells.first_row; row <= last_row; ++row) {
      const std::uint32_t& start =
          boxes_.slot_starts[bucket.slot(bucket.turn(row, cells.first_column))];
      if (part == GridPart::directory) {
        prefetch_line(&start);
        continue;
      }
      for (const std::size_t at : {std::size_t{start}, start + max_box_lanes - 1}) {
        prefetch_line(columns.min_x + at);
        prefetch_line(columns.min_y + at);
        prefetch_line(columns.max_x + at);
        prefetch_line(columns.max_y + at);
        prefetch_line(&boxes_.items[at]);
      }
    }
  }
}

std::uint16_t Grid::district_of(Vec2 point) const {
  if (boxes_.buckets.empty()) {
    return 0;
  }
  const Bucket& bulk = *std::ranges::max_element(boxes_.buckets, {}, &Bucket::size);
  const Vec2 offset = point - boxes_.origin;
  const float x = std::clamp(static_cast<float>(offset.x), bulk.bounds.min_x, bulk.bounds.max_x);
  const float y = std::clamp(static_cast<float>(offset.y), bulk.bounds.min_y, bulk.bounds.max_y);
  return static_cast<std::uint16_t>(bulk.turn(bulk.row(y), bulk.column(x)) >> 22U);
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

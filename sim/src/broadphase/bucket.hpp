#pragma once

#include <algorithm>
#include <cstdint>

#include "broadphase/float_box.hpp"

namespace foretick::detail {

/// What it costs to look up cells row by row, counted in boxes of a plain scan.
constexpr float lookup_cost(float rows, float columns) { return rows * (columns + 8); }

/// A rectangle of cells, with its last row and column.
struct CellRange {
  std::int32_t first_row;
  std::int32_t last_row;
  std::int32_t first_column;
  std::int32_t last_column;

  [[nodiscard]] float lookup_cost() const {
    return detail::lookup_cost(static_cast<float>(last_row - first_row + 1),
                               static_cast<float>(last_column - first_column + 1));
  }
};

/// The boxes of one class and one level of size. Each belongs to the cell of its lower corner.
///
/// The endless plane of cells is wound round a ring of slots, about one slot a box, and the boxes
/// are stored in slot order. A row runs along the ring, so its neighbouring cells are neighbours
/// in memory. Each row starts a golden angle after the last, which spreads any crowd, line or
/// scatter evenly. Cells that share a slot only add boxes that fail the overlap test.
struct Bucket {
  /// A place on the ring, of which 2^32 is a whole turn.
  using Turn = std::uint32_t;
  static constexpr Turn row_turn = 0x9E3779B9;

  FloatBox bounds = empty_float_box;
  float cell_width = 0;  ///< No box is wider.
  float cell_height = 0;
  float columns_per_unit = 0;
  float rows_per_unit = 0;
  Turn column_turn = 0;

  std::uint32_t begin = 0;  ///< Its boxes, among the grid's.
  std::uint32_t end = 0;
  std::uint32_t first_slot = 0;  ///< Its slots, among the grid's.
  std::uint32_t slots = 1;
  std::uint8_t box_class = 0;
  std::uint8_t level = 0;

  [[nodiscard]] std::uint32_t size() const { return end - begin; }

  /// A few boxes are quicker to test than to look up, so they share one slot.
  [[nodiscard]] bool is_flat() const { return slots == 1; }

  // Searches rely only on these two never decreasing, so their rounding loses no pair.
  [[nodiscard]] std::int32_t column(float x) const {
    return static_cast<std::int32_t>(x * columns_per_unit);
  }
  [[nodiscard]] std::int32_t row(float y) const {
    return static_cast<std::int32_t>(y * rows_per_unit);
  }

  [[nodiscard]] Turn turn(std::int32_t cell_row, std::int32_t cell_column) const {
    return static_cast<Turn>(cell_row) * row_turn + static_cast<Turn>(cell_column) * column_turn;
  }

  [[nodiscard]] std::uint32_t slot(Turn place) const {
    return first_slot + static_cast<std::uint32_t>((std::uint64_t{place} * slots) >> 32U);
  }

  /// The cells whose boxes may overlap `box`, which must overlap `bounds`.
  [[nodiscard]] CellRange cells_near(const FloatBox& box) const {
    return {row(std::max(box.min_y - cell_height, bounds.min_y)),
            row(std::min(box.max_y, bounds.max_y)),
            column(std::max(box.min_x - cell_width, bounds.min_x)),
            column(std::min(box.max_x, bounds.max_x))};
  }

  /// True only if no two of the rows share a slot, so that looking them up meets no box twice.
  /// The golden angle keeps the starts of n rows over a 3n-th of the ring apart, as far as the
  /// 32 bits of a turn can tell.
  [[nodiscard]] bool keeps_rows_apart(const CellRange& cells) const {
    const std::int64_t rows = cells.last_row - cells.first_row + 1;
    const std::int64_t columns = cells.last_column - cells.first_column + 1;
    return 3 * rows * (columns + 8) < slots && rows <= 1 << 14;
  }
};

}  // namespace foretick::detail

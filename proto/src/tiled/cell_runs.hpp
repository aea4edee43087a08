#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tiled/map.hpp"

namespace foretick::io::tiled {

/// A rectangle of cells.
struct Block {
  std::int32_t column = 0;
  std::int32_t row = 0;
  std::int32_t width = 1;
  std::int32_t height = 1;
};

/// Covers cells, given row by row, without overlap. Each row's runs are kept whole, so a floor has
/// no seams, and a run joins an equal one above it.
[[nodiscard]] std::vector<Block> merge_cells(std::span<const Cell> cells);

}  // namespace foretick::io::tiled

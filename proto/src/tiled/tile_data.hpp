#pragma once

#include <cstddef>
#include <vector>

#include "tiled/element.hpp"
#include "tiled/map.hpp"

namespace foretick::io::tiled {

/// Decodes tile layers, and holds all of them together to a number of cells.
class CellReader {
 public:
  explicit CellReader(std::size_t max_cells) : max_cells_(max_cells) {}

  /// The cells that are not empty, row by row. Where chunks overlap, the first tile stays.
  [[nodiscard]] std::vector<Cell> read(const Element& layer, bool is_infinite);

 private:
  void read_block(const Element& area, const Element& block, const Element& data,
                  std::vector<Cell>& cells);

  std::size_t max_cells_;
  std::size_t count_ = 0;
};

}  // namespace foretick::io::tiled

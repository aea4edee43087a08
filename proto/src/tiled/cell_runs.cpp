#include "tiled/cell_runs.hpp"

#include <unordered_map>

namespace foretick::io::tiled {
namespace {

Block take_run(std::span<const Cell>& cells) {
  Block run{.column = cells.front().column, .row = cells.front().row, .width = 0};
  while (!cells.empty() && cells.front().row == run.row &&
         cells.front().column == run.column + run.width) {
    ++run.width;
    cells = cells.subspan(1);
  }
  return run;
}

}  // namespace

std::vector<Block> merge_cells(std::span<const Cell> cells) {
  std::vector<Block> blocks;
  std::unordered_map<std::int32_t, std::size_t> lowest_from_column;

  while (!cells.empty()) {
    const Block run = take_run(cells);
    const auto lowest = lowest_from_column.find(run.column);
    Block* above = lowest != lowest_from_column.end() ? &blocks[lowest->second] : nullptr;

    if (above != nullptr && above->width == run.width && above->row + above->height == run.row) {
      ++above->height;
    } else {
      lowest_from_column[run.column] = blocks.size();
      blocks.push_back(run);
    }
  }
  return blocks;
}

}  // namespace foretick::io::tiled

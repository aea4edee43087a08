#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "foretick/io/level.hpp"
#include "tiled/map.hpp"
#include "tiled/solid_layers.hpp"

namespace foretick::io::tiled {

/// Turns a map's layers into entities, one layer at a time.
class LevelBuilder {
 public:
  LevelBuilder(const Map& map, std::size_t max_points) : map_(map), max_points_(max_points) {}

  void add_layer(const Layer& layer, Pick pick);
  [[nodiscard]] Level finish() &&;

 private:
  /// What becomes one entity, wherever it is placed.
  struct Piece {
    std::vector<Part> parts{};
    Markup markup{};
    bool collidable = false;
  };

  /// Boxes of a cell's size merge with those of their own kind.
  struct BoxKind {
    Markup markup{};
    Vec2 shift{};  ///< From the cell.

    friend bool operator<(const BoxKind& a, const BoxKind& b) {
      return std::tie(a.shift.x, a.shift.y, a.markup) < std::tie(b.shift.x, b.shift.y, b.markup);
    }
  };

  /// A tile, as one layer uses it.
  struct TilePieces {
    std::vector<Piece> alone{};
    std::vector<Cell>* boxes = nullptr;  ///< Where its cells go, if it has a box that merges.
  };

  /// A layer's cells, by what becomes of them.
  struct SortedCells {
    std::map<std::uint32_t, TilePieces> tiles{};  ///< By the bits of their gids.
    std::vector<Cell> alone{};
    std::map<BoxKind, std::vector<Cell>> boxes{};
  };

  void add_cells(const Layer& layer, Pick pick);
  [[nodiscard]] SortedCells sort_cells(const Layer& layer, Pick pick);
  [[nodiscard]] TilePieces sort_pieces(std::vector<Piece> pieces, SortedCells& sorted) const;
  [[nodiscard]] std::vector<Piece> pieces_of(Gid gid, const Layer& layer, Pick pick);

  void add_object(const Object& object, const Layer& layer, Pick pick);
  void add(EntitySpec entity, const Piece& piece, Vec2 origin, double degrees);

  [[nodiscard]] std::vector<Part> usable(std::vector<Part> parts);
  void warn_of_size(const Tile& tile);
  void count(const Piece& piece);
  void count_points(std::size_t points);

  const Map& map_;
  std::size_t max_points_;
  std::size_t points_ = 0;
  MarkupMaker markups_;
  Warnings warnings_;
  std::set<const Tile*> warned_tiles_;
  Level level_;
};

}  // namespace foretick::io::tiled

#pragma once

// What a Tiled map says about shapes and places, with every reference followed.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "foretick/io/level.hpp"
#include "foretick/types.hpp"
#include "tiled/markup.hpp"

namespace foretick::io::tiled {

/// A tile's number among all of a file's tilesets, with flags in its top four bits.
struct Gid {
  std::uint32_t bits = 0;

  /// 0 is no tile.
  [[nodiscard]] std::uint32_t number() const { return bits & 0x0FFF'FFFFU; }

  [[nodiscard]] bool flips_x() const { return (bits & 0x8000'0000U) != 0; }
  [[nodiscard]] bool flips_y() const { return (bits & 0x4000'0000U) != 0; }
  [[nodiscard]] bool swaps_axes() const { return (bits & 0x2000'0000U) != 0; }  ///< Before flips.
};

struct Tile;
struct Tileset;

/// A gid, looked up.
struct TileUse {
  const Tileset* tileset = nullptr;
  const Tile* tile = nullptr;
  Gid gid{};
};

enum class Outline { rectangle, ellipse, capsule, polygon, polyline, point, text, tile };

struct Object {
  std::uint64_t id = 0;
  std::string name{};
  Outline outline = Outline::rectangle;
  Vec2 position{};
  Vec2 size{};
  double degrees = 0;                                 ///< Clockwise, about `position`.
  std::shared_ptr<const std::vector<Vec2>> points{};  ///< A template's instances share them.
  TileUse tile{};
  bool from_template = false;
  Markup markup{};  ///< Its template's included.
};

/// Those of a tile's collision shapes that are marked alike.
struct ShapeGroup {
  Markup markup{};               ///< Its tile's and tileset's included.
  std::vector<Object> shapes{};  ///< From the image's top left. No point, text or tile.
};

struct Tile {
  Vec2 size{};
  std::string size_fault{};  ///< Why `size` is only a guess, if it is.

  /// A tile without collision shapes has one that is empty, and stands for the whole image.
  std::vector<ShapeGroup> groups{ShapeGroup{}};

  [[nodiscard]] bool has_shapes() const { return !groups.front().shapes.empty(); }
};

struct Tileset {
  Tile plain{};  ///< Stands for each tile that is not listed.
  std::map<std::uint32_t, Tile> tiles{};
  Vec2 offset{};
  Vec2 anchor{0, 1};  ///< A tile object's position in it, as a share of its size.
  std::optional<Vec2> isometric_cell{};  ///< If its collision shapes are drawn on such a grid.
  bool fits_grid = false;
  bool keeps_aspect = false;
  bool is_built_in = false;  ///< Tiled's own, whose tiles are instructions for its automapping.
};

/// By their first gids.
using Tilesets = std::map<std::uint32_t, const Tileset*>;

struct Cell {
  std::int32_t column = 0;
  std::int32_t row = 0;
  Gid gid{};
};

struct Layer {
  std::vector<std::string> names{};  ///< Its groups', outermost first, and then its own.
  Vec2 offset{};                     ///< Its groups' included.
  bool has_tiles = false;
  std::vector<Cell> cells{};  ///< Those that are not empty, row by row.
  std::vector<Object> objects{};
  Markup markup{};  ///< Its groups' included.

  [[nodiscard]] std::string path() const;
};

struct Map {
  Vec2 cell_size{};
  Vec2 size{};  ///< In cells, or 0 if it is not stated.
  bool is_infinite = false;
  Tilesets tilesets{};
  std::vector<Layer> layers{};
  std::vector<std::unique_ptr<const Tileset>> owned_tilesets{};  ///< Its templates' too.
  Markup markup{};
  std::vector<std::string> warnings{};
};

/// Errors do not name `file`, but do name the files that it refers to.
[[nodiscard]] Map read_map(const std::filesystem::path& file, const ImportOptions& options);

/// Refuses a gid that is in none of the tilesets.
[[nodiscard]] TileUse find_tile(const Tilesets& tilesets, Gid gid);

/// How a message names an object: `object 7 "door"`.
[[nodiscard]] std::string place_of(std::uint64_t id, const std::string& name);

}  // namespace foretick::io::tiled

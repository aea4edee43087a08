#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "foretick/entity.hpp"
#include "foretick/error.hpp"
#include "foretick/export.hpp"

namespace foretick::io {

struct ImportOptions {
  /// Tile layers, object layers or groups, by name or by path: "Cave/Walls".
  /// Default: they are picked by their names and collision shapes.
  std::vector<std::string> solid_layers{};

  std::size_t max_cells = 32'000'000;  ///< In all tile layers. Checked before any is inflated.
  std::size_t max_points = 8'000'000;  ///< In all entities. A shape counts as 4 at least.

  /// If given, a tileset or template outside this folder is refused, as it should be in a map
  /// from a stranger.
  std::optional<std::filesystem::path> root{};
};

/// Why a layer is solid. Later releases may add values.
enum class Solid { no, requested, by_name, by_collision_shapes };

/// What became of a tile layer or an object layer.
struct LevelLayer {
  std::string path{};  ///< Its groups' names and its own, joined by "/".
  Solid solid = Solid::no;
  std::size_t tiles = 0;
  std::size_t objects = 0;
  std::size_t entities = 0;
};

/// A map as static entities, in its own pixels, with y pointing down.
struct Level {
  std::vector<EntitySpec> entities{};  ///< Without ids. A world accepts each of them.
  std::vector<LevelLayer> layers{};
  std::vector<std::string> warnings{};  ///< About shapes that could not be kept as they are.
};

/// Reads an orthogonal Tiled map, XML or JSON, with the tilesets and templates that it names.
/// Throws `Error`, whose field starts with the file's name and goes on to the place in it.
[[nodiscard]] FORETICK_API Level import_tiled_map(const std::filesystem::path& file,
                                                  const ImportOptions& options = {});

/// The content of a scene file with the level's entities, one to a line.
[[nodiscard]] FORETICK_API std::string scene_text(const Level& level);

/// Writes that, so that `file` is never half written. Throws Error{io_failure}.
FORETICK_API void save_scene(const Level& level, const std::filesystem::path& file);

}  // namespace foretick::io

#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "foretick/entity.hpp"
#include "foretick/error.hpp"
#include "foretick/export.hpp"

namespace foretick::io {

struct ImportOptions {
  /// Tile layers, object layers or groups, by name or by path: "Cave/Walls".
  /// Default: they are picked by their properties, names and collision shapes.
  std::vector<std::string> solid_layers{};

  std::size_t max_cells = 32'000'000;  ///< In all tile layers. Checked before any is inflated.
  std::size_t max_points = 8'000'000;  ///< In all entities. A shape counts as 4 at least.

  /// If given, a tileset or template outside this folder is refused, and an image there is not
  /// opened, as it should be for a map from a stranger.
  std::optional<std::filesystem::path> root{};
};

/// Why a layer is solid. Later releases may add values.
enum class Solid { no, requested, by_name, by_collision_shapes, by_property };

/// Tiled's ints and floats are numbers, as is a reference to an object: that one's `user_data`.
/// Colours and files are text.
using PropertyValue = std::variant<bool, double, std::string>;

/// The class and custom properties that something was given in Tiled.
struct Annotation {
  std::string class_name{};

  /// The members of a class, and the items of a list, are "loot.gold" and "route.0".
  std::map<std::string, PropertyValue, std::less<>> properties{};

  friend bool operator==(const Annotation&, const Annotation&) = default;
};

/// What became of a tile layer or an object layer.
struct LevelLayer {
  std::string path{};  ///< Its groups' names and its own, joined by "/".
  Solid solid = Solid::no;
  std::size_t tiles = 0;
  std::size_t objects = 0;
  std::size_t entities = 0;
  Annotation annotation{};  ///< Its own, laid over its groups'.
};

/// A map as static entities, in its own pixels, with y pointing down.
struct Level {
  std::vector<EntitySpec> entities{};  ///< Without ids. A world accepts each of them.
  std::vector<LevelLayer> layers{};
  std::vector<std::string> warnings{};  ///< About what could not be kept as it is.

  /// One for each entity. That of its object is laid over those of its template, collision shape,
  /// tile, tileset and layer.
  std::vector<Annotation> annotations{};

  Annotation annotation{};  ///< The map's own.
};

/// Reads an orthogonal Tiled map, XML or JSON, with the tilesets and templates that it names.
/// Throws `Error`, whose field starts with the file's name and goes on to the place in it.
[[nodiscard]] FORETICK_API Level import_tiled_map(const std::filesystem::path& file,
                                                  const ImportOptions& options = {});

/// The content of a scene file with the level's entities, one to a line.
[[nodiscard]] FORETICK_API std::string scene_text(const Level& level);

/// Writes that, so that `file` is never half written. Throws Error{io_failure}.
FORETICK_API void save_scene(const Level& level, const std::filesystem::path& file);

/// What a scene has no place for, as JSON: the annotations of the map, its layers, and those
/// entities that have one, under the ids that the scene's entities get.
[[nodiscard]] FORETICK_API std::string annotations_text(const Level& level);

/// Writes that, as `save_scene` does.
FORETICK_API void save_annotations(const Level& level, const std::filesystem::path& file);

}  // namespace foretick::io

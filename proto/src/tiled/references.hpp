#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "tiled/element.hpp"
#include "tiled/map.hpp"

namespace foretick::io::tiled {

/// Reads tilesets and objects, which may refer to other files. It opens each of those once.
/// A `folder` is that of the file which holds the element.
class ReferenceReader {
 public:
  /// No file outside `root` is opened.
  ReferenceReader(std::optional<std::filesystem::path> root, MarkupMaker& markups,
                  Warnings& warnings)
      : root_(std::move(root)), markups_(markups), warnings_(warnings) {}

  /// The tilesets of a map or a template.
  [[nodiscard]] Tilesets read_tilesets(const Element& parent, const std::filesystem::path& folder);

  /// `tilesets` is null for a tile's collision shapes. No gid is followed there, so references
  /// cannot go round in a circle.
  [[nodiscard]] std::vector<Object> read_objects(const Element& group,
                                                 const std::filesystem::path& folder,
                                                 const Tilesets* tilesets);

  /// All that the results so far point to.
  [[nodiscard]] std::vector<std::unique_ptr<const Tileset>> take_tilesets() {
    return std::move(tilesets_);
  }

 private:
  [[nodiscard]] std::filesystem::path file_in(const Element& element, const char* attribute,
                                              const std::filesystem::path& folder) const;
  const Tileset* read_tileset(const Element& element, const std::filesystem::path& folder);
  const Tileset* open_tileset(const std::filesystem::path& file);
  const Tileset* keep(Tileset tileset);
  Tile read_tile(const Element& element, const std::filesystem::path& folder, const Tile& plain);
  std::vector<ShapeGroup> grouped(std::vector<Object> shapes, const Markup& tile_markup);
  Vec2 image_size(const Element& image, const std::filesystem::path& folder);
  Object read_object(Object base, const Element& element, const Tilesets* tilesets);
  const Object& open_template(const std::filesystem::path& file, bool follow_gid);

  std::optional<std::filesystem::path> root_;
  MarkupMaker& markups_;
  Warnings& warnings_;
  std::vector<std::unique_ptr<const Tileset>> tilesets_;
  std::map<std::filesystem::path, const Tileset*> tileset_files_;
  std::map<std::pair<std::filesystem::path, bool>, Object> template_files_;
  std::map<std::filesystem::path, std::variant<Vec2, Error>> image_sizes_;
};

[[nodiscard]] Vec2 read_size(const Element& element, Vec2 otherwise);

/// The element's name. Refuses one that no entity or layer could have.
[[nodiscard]] std::string read_name(const Element& element);

}  // namespace foretick::io::tiled

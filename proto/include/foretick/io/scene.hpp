#pragma once

// Each function throws `Error`. Its field starts with the file's name and goes on to the place in
// the file: "pool.json: entities[3].shape.circle.radius".

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "foretick/export.hpp"
#include "foretick/io/png.hpp"
#include "foretick/timeline.hpp"
#include "foretick/world.hpp"

namespace foretick::io {

/// What entities take their missing fields from.
struct Kind {
  EntitySpec entity{};
  bool has_shape = true;  ///< If not, each of its entities must give one.
};

using Kinds = std::map<std::string, Kind, std::less<>>;

/// What a file describes.
struct Scene {
  World world;
  Kinds kinds{};  ///< A snapshot has none.
  bool from_snapshot = false;
};

/// Where masks find the images that they name.
struct ImageFiles {
  /// What names are relative to; they may lead out of it. Without one, a mask that names a file
  /// is refused, as it should be in a scene from a stranger.
  std::optional<std::filesystem::path> folder{};
  std::size_t max_pixels = default_max_pixels;  ///< In all the images of a scene.
};

/// Reads a scene file or a snapshot, told apart by content. Images are relative to the file.
[[nodiscard]] FORETICK_API Scene load_scene(const std::filesystem::path& file,
                                            const Options& options = {});

/// The same for a file's content. Errors do not name that file.
[[nodiscard]] FORETICK_API Scene parse_scene(std::string_view content, const Options& options = {},
                                             const ImageFiles& images = {});

/// Reads `{"plans": [{"commands": [...]}]}`. Its spawn commands may name any of `kinds`.
[[nodiscard]] FORETICK_API std::vector<Plan> load_plans(const std::filesystem::path& file,
                                                        const Kinds& kinds = {});

}  // namespace foretick::io

#pragma once

// Each function throws `Error`. Its field starts with the file's name and goes on to the place in
// the file: "pool.json: entities[3].shape.circle.radius".

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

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

/// Reads a scene file or a snapshot, told apart by content.
[[nodiscard]] Scene load_scene(const std::filesystem::path& file, const Options& options = {});

/// The same for a file's content. Errors name no file.
[[nodiscard]] Scene parse_scene(std::string_view content, const Options& options = {});

/// Reads `{"plans": [{"commands": [...]}]}`. Its spawn commands may name any of `kinds`.
[[nodiscard]] std::vector<Plan> load_plans(const std::filesystem::path& file,
                                           const Kinds& kinds = {});

}  // namespace foretick::io

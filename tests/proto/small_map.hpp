#pragma once

#include <gtest/gtest.h>

#include <string>

#include "foretick/io/level.hpp"
#include "proto/refusal.hpp"
#include "scratch_folder.hpp"

namespace foretick::test {

/// A box on the layer "Walls".
inline EntitySpec wall(Vec2 centre, Vec2 size) {
  return {
      .shape = Box{size.x, size.y}, .position = centre, .motion = Motion::fixed, .layer = "Walls"};
}

/// Imports maps whose cells are 16 pixels square.
class SmallMap : public testing::Test {
 protected:
  static std::string xml_map(const std::string& content) {
    return R"(<map orientation="orthogonal" tilewidth="16" tileheight="16">)" + content + "</map>";
  }

  static std::string xml_map(const std::string& attributes, const std::string& content) {
    return xml_map(content).insert(std::string_view("<map ").size(), attributes + ' ');
  }

  static std::string json_map(const std::string& members) {
    return R"({"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16, )" + members + "}";
  }

  static std::string tile_layer(const std::string& name, int width, int height,
                                const std::string& csv) {
    return "<layer name='" + name + "' width='" + std::to_string(width) + "' height='" +
           std::to_string(height) + "'><data encoding='csv'>" + csv + "</data></layer>";
  }

  [[nodiscard]] io::Level level_of(const std::string& map,
                                   const io::ImportOptions& options = {}) const {
    return io::import_tiled_map(folder.write("map", map), options);
  }

  [[nodiscard]] std::string refusal_of(const std::string& map,
                                       const io::ImportOptions& options = {}) const {
    return refusal([&] { return level_of(map, options); });
  }

  const std::string plain_tiles = "<tileset firstgid='1' tilewidth='16' tileheight='16'/>";
  ScratchFolder folder;
};

}  // namespace foretick::test

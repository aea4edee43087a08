// Tiled maps, in a scratch folder with a few tilesets and templates. Nothing outside it is read.

#include <optional>

#include "foretick/io/level.hpp"
#include "foretick/io/scene.hpp"
#include "fuzz/targets.hpp"
#include "scratch_folder.hpp"

namespace foretick::fuzz {
namespace {

struct MapFolder : test::ScratchFolder {
  MapFolder() {
    for (const auto& [name, content] : files_in("tests/fuzz/seeds/map_folder")) {
      write(name, content);
    }
  }
};

bool run_map(std::string_view input) {
  static const MapFolder folder;
  const io::ImportOptions options{.max_cells = 4096, .max_points = 1024, .root = folder.path()};
  std::filesystem::remove(folder.path("map"));  // Writing over a file would flush it to disk.
  const std::string file = folder.write("map", std::string(input));

  io::Level level;
  if (!is_accepted([&] { level = io::import_tiled_map(file, options); })) {
    return false;
  }

  std::optional<World> world;
  require(is_accepted([&] { world = io::parse_scene(io::scene_text(level)).world; }),
          "a level's scene can be read");
  require(world->size() == level.entities.size(), "a level's scene has all its entities");
  EntityId id = 0;
  for (const EntitySpec& entity : level.entities) {
    const EntitySpec read = world->spec(++id);
    require(read.shape == entity.shape && read.position == entity.position &&
                read.name == entity.name && read.layer == entity.layer,
            "a level's scene reads back exactly");
  }
  return true;
}

Inputs map_seeds() { return files_in("tests/fuzz/seeds/map"); }

}  // namespace

Target map_target() { return {"map", run_map, map_seeds, true}; }

}  // namespace foretick::fuzz

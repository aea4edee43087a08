#include "foretick/io/level.hpp"

#include "foretick/wire/whole_file.hpp"
#include "tiled/level_builder.hpp"
#include "tiled/solid_layers.hpp"

namespace foretick::io {

Level import_tiled_map(const std::filesystem::path& file, const ImportOptions& options) {
  return within_file(file, [&] {
    const tiled::Map map = tiled::read_map(file, options);
    const std::vector<tiled::Pick> picks = tiled::pick_solid_layers(map, options.solid_layers);

    tiled::LevelBuilder builder(map, options.max_points);
    for (std::size_t index = 0; index < picks.size(); ++index) {
      builder.add_layer(map.layers[index], picks[index]);
    }
    return std::move(builder).finish();
  });
}

}  // namespace foretick::io

#include "foretick/io/level.hpp"

#include <algorithm>
#include <optional>

#include "foretick/wire/whole_file.hpp"
#include "foretick/wire/wording.hpp"
#include "foretick/world.hpp"
#include "tiled/cell_runs.hpp"
#include "tiled/outline.hpp"
#include "tiled/solid_layers.hpp"

namespace foretick::io {
namespace tiled {
namespace {

constexpr std::size_t least_points = 4;

std::size_t points_in(const Part& part) {
  if (const auto* polygon = std::get_if<Polygon>(&part.shape)) {
    return std::max(polygon->points.size(), least_points);
  }
  const auto* chain = std::get_if<Chain>(&part.shape);
  return chain != nullptr ? std::max(chain->points.size(), least_points) : least_points;
}

bool fills_cell(const std::vector<Part>& parts, Vec2 size) {
  return parts.empty() ||
         parts == std::vector<Part>{{Box{size.x, size.y}, {size.x / 2, size.y / 2}}};
}

// Why a world would refuse it, if it would.
std::optional<std::string> fault_of(const Polygon& polygon) {
  try {
    World().spawn({.shape = polygon, .motion = Motion::fixed});
  } catch (const Error& error) {
    return error.reason();
  }
  return std::nullopt;
}

class LevelBuilder {
 public:
  LevelBuilder(const Map& map, std::size_t max_points) : map_(map), max_points_(max_points) {}

  void add_layer(const Layer& layer, Solid solid) {
    const std::size_t before = level_.entities.size();
    layer_place_ = "layer " + in_quotes(layer.path());
    const EntitySpec model{.position = layer.offset,
                           .motion = Motion::fixed,
                           .layer = layer.path().empty() ? EntitySpec{}.layer : layer.path(),
                           .collidable = solid != Solid::no};

    within_place(layer_place_, [&] {
      if (solid != Solid::no) {
        add_cells(layer.cells, model);
      }
      for (const Object& object : layer.objects) {
        add_object(object, model);
      }
    });
    level_.layers.push_back({layer.path(), solid, layer.cells.size(), layer.objects.size(),
                             level_.entities.size() - before});
  }

  Level finish() && { return std::move(level_); }

 private:
  void add_cells(const std::vector<Cell>& cells, const EntitySpec& model) {
    const Vec2 size = map_.cell_size;
    const auto corner_of = [&](const auto& cell) {
      return Vec2{cell.column * size.x, cell.row * size.y};
    };

    // All are counted before any is made, since an entity takes far more memory than a cell.
    std::vector<Cell> whole_cells;
    std::vector<Cell> shaped_cells;
    whole_cells.reserve(cells.size());
    for (const Cell& cell : cells) {
      if (const std::vector<Part>& parts = parts_of(cell.gid); fills_cell(parts, size)) {
        whole_cells.push_back(cell);
      } else {
        within_place(tile_place(cell.gid), [&] { count_points(parts); });
        shaped_cells.push_back(cell);
      }
    }
    const std::vector<Block> blocks = merge_cells(whole_cells);
    count_points(blocks.size() * least_points);

    for (const Cell& cell : shaped_cells) {
      within_place(tile_place(cell.gid),
                   [&] { add(model, parts_of(cell.gid), corner_of(cell), 0); });
    }
    for (const Block& block : blocks) {
      const Box box{block.width * size.x, block.height * size.y};
      add(model, {{box, {box.width / 2, box.height / 2}}}, corner_of(block), 0);
    }
  }

  void add_object(const Object& object, EntitySpec entity) {
    entity.name = object.name;
    entity.user_data = object.id;
    entity.collidable = entity.collidable && !is_marker(object);

    const std::string place = place_of(object.id, object.name);
    within_place(place, [&] {
      const std::vector<Part> parts = usable(object_parts(object), place);
      count_points(parts);
      add(std::move(entity), parts, object.position, object.degrees);
    });
  }

  void count_points(const std::vector<Part>& parts) {
    for (const Part& part : parts) {
      count_points(points_in(part));
    }
  }

  void count_points(std::size_t points) {
    points_ += points;
    if (points_ > max_points_) {
      refuse_excess(max_points_, "points in a level's shapes");
    }
  }

  // Turns the parts about their origin, and puts that at `origin` in the entity's layer.
  void add(EntitySpec entity, const std::vector<Part>& parts, Vec2 origin, double degrees) {
    const Part only = parts.size() == 1 ? parts.front() : Part{};
    entity.shape = parts.size() == 1
                       ? std::visit([](auto shape) { return Shape(shape); }, only.shape)
                       : Compound{parts};
    const Vec2 reach = turned(only.position, degrees);
    entity.position = {entity.position.x + origin.x + reach.x,
                       entity.position.y + origin.y + reach.y};
    entity.angle = radians(degrees) + only.angle;

    // What a world refuses is better refused here, where the place in the map is known.
    World().spawn(entity);
    level_.entities.push_back(std::move(entity));
  }

  const std::vector<Part>& parts_of(Gid gid) {
    const auto [known, is_new] = cell_parts_.try_emplace(gid.bits);
    if (is_new) {
      known->second =
          usable(cell_parts(find_tile(map_.tilesets, gid), map_.cell_size), tile_place(gid));
    }
    return known->second;
  }

  // Tiled lets an outline cross itself or enclose nothing. Its edges can still be walls.
  std::vector<Part> usable(std::vector<Part> parts, const std::string& place) {
    for (Part& part : parts) {
      const auto* polygon = std::get_if<Polygon>(&part.shape);
      if (const auto fault = polygon != nullptr ? fault_of(*polygon) : std::nullopt) {
        level_.warnings.push_back(layer_place_ + ": " + place +
                                  ": a polygon is kept as a hollow chain; its points: " + *fault);
        Chain edges{polygon->points};
        edges.points.push_back(polygon->points.front());
        part.shape = std::move(edges);
      }
    }
    return parts;
  }

  static std::string tile_place(Gid gid) { return "tile " + std::to_string(gid.number()); }

  const Map& map_;
  std::size_t max_points_;
  std::size_t points_ = 0;
  std::string layer_place_;
  std::map<std::uint32_t, std::vector<Part>> cell_parts_;
  Level level_;
};

}  // namespace
}  // namespace tiled

Level import_tiled_map(const std::filesystem::path& file, const ImportOptions& options) {
  return within_file(file, [&] {
    const tiled::Map map = tiled::read_map(file, options);
    const std::vector<Solid> picks = tiled::pick_solid_layers(map, options.solid_layers);

    tiled::LevelBuilder builder(map, options.max_points);
    for (std::size_t index = 0; index < picks.size(); ++index) {
      builder.add_layer(map.layers[index], picks[index]);
    }
    return std::move(builder).finish();
  });
}

}  // namespace foretick::io

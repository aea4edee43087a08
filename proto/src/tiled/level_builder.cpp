#include "tiled/level_builder.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

#include "foretick/behavior_context.hpp"
#include "foretick/wire/wording.hpp"
#include "foretick/world.hpp"
#include "tiled/cell_runs.hpp"
#include "tiled/outline.hpp"

namespace foretick::io::tiled {
namespace {

constexpr std::size_t least_points = 4;

std::size_t points_in(const Part& part) {
  if (const auto* polygon = std::get_if<Polygon>(&part.shape)) {
    return std::max(polygon->points.size(), least_points);
  }
  const auto* chain = std::get_if<Chain>(&part.shape);
  return chain != nullptr ? std::max(chain->points.size(), least_points) : least_points;
}

bool is_box_of(const std::vector<Part>& parts, Vec2 size) {
  return parts.size() == 1 && parts.front() == Part{Box{size.x, size.y}, parts.front().position};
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

EntitySpec entity_on(const Layer& layer) {
  return {.position = layer.offset,
          .motion = Motion::fixed,
          .layer = layer.path().empty() ? EntitySpec{}.layer : layer.path()};
}

std::string tile_place(Gid gid) { return "tile " + std::to_string(gid.number()); }

// The same direction, in a frame that is turned by `angle`.
Vec2 seen_at(double angle, Vec2 direction) {
  const auto [cosine, sine] = direction_of(angle);
  return {direction.x * cosine + direction.y * sine, direction.y * cosine - direction.x * sine};
}

}  // namespace

void LevelBuilder::add_layer(const Layer& layer, Pick pick) {
  const std::size_t before = level_.entities.size();
  warnings_.within("layer " + in_quotes(layer.path()), [&] {
    markups_.count(layer.markup);
    add_cells(layer, pick);
    for (const Object& object : layer.objects) {
      warnings_.within(place_of(object.id, object.name), [&] { add_object(object, layer, pick); });
    }
  });
  level_.layers.push_back({layer.path(), pick.solid, layer.cells.size(), layer.objects.size(),
                           level_.entities.size() - before, layer.markup.annotation()});
}

Level LevelBuilder::finish() && {
  level_.annotation = map_.markup.annotation();
  level_.warnings = map_.warnings;
  std::ranges::move(warnings_.take(), std::back_inserter(level_.warnings));
  return std::move(level_);
}

// All are counted before any is made, since an entity takes far more memory than a cell.
void LevelBuilder::add_cells(const Layer& layer, Pick pick) {
  const SortedCells sorted = sort_cells(layer, pick);
  const Vec2 size = map_.cell_size;

  std::vector<std::pair<const BoxKind*, std::vector<Block>>> merged;
  for (const auto& [kind, cells] : sorted.boxes) {
    merged.emplace_back(&kind, merge_cells(cells));
    for (std::size_t block = 0; block < merged.back().second.size(); ++block) {
      count_points(least_points);
      markups_.count(kind.markup);
    }
  }

  const EntitySpec model = entity_on(layer);
  for (const Cell& cell : sorted.alone) {
    for (const Piece& piece : sorted.tiles.at(cell.gid.bits).alone) {
      within_place(tile_place(cell.gid), [&] {
        add(model, piece, {cell.column * size.x, cell.row * size.y}, 0);
      });
    }
  }
  for (const auto& [kind, blocks] : merged) {
    for (const Block& block : blocks) {
      const Box box{block.width * size.x, block.height * size.y};
      add(model, {{{box, {box.width / 2, box.height / 2}}}, kind->markup, true},
          {block.column * size.x + kind->shift.x, block.row * size.y + kind->shift.y}, 0);
    }
  }
}

LevelBuilder::SortedCells LevelBuilder::sort_cells(const Layer& layer, Pick pick) {
  SortedCells sorted;
  for (const Cell& cell : layer.cells) {
    const auto [known, is_new] = sorted.tiles.try_emplace(cell.gid.bits);
    TilePieces& tile = known->second;
    if (is_new) {
      warnings_.within(tile_place(cell.gid),
                       [&] { tile = sort_pieces(pieces_of(cell.gid, layer, pick), sorted); });
    }

    if (tile.boxes != nullptr) {
      tile.boxes->push_back(cell);
    }
    for (const Piece& piece : tile.alone) {
      within_place(tile_place(cell.gid), [&] { count(piece); });
    }
    if (!tile.alone.empty()) {
      sorted.alone.push_back(cell);
    }
  }
  return sorted;
}

// Only walls are merged. A coin or a spawn point is a thing of its own.
LevelBuilder::TilePieces LevelBuilder::sort_pieces(std::vector<Piece> pieces,
                                                   SortedCells& sorted) const {
  const Vec2 size = map_.cell_size;
  const auto box = std::ranges::find_if(pieces, [&](const Piece& piece) {
    return piece.collidable && !piece.markup.physics().is_sensor() && is_box_of(piece.parts, size);
  });
  if (box == pieces.end()) {
    return {std::move(pieces)};
  }

  const Vec2 centre = box->parts.front().position;
  const BoxKind kind{box->markup, {centre.x - size.x / 2, centre.y - size.y / 2}};
  pieces.erase(box);
  return {std::move(pieces), &sorted.boxes[kind]};
}

std::vector<LevelBuilder::Piece> LevelBuilder::pieces_of(Gid gid, const Layer& layer, Pick pick) {
  const TileUse use = find_tile(map_.tilesets, gid);
  const bool is_solid = pick.solid != Solid::no && (use.tile->has_shapes() || !pick.only_shapes);

  std::vector<Piece> pieces;
  for (const ShapeGroup& group : use.tile->groups) {
    markups_.count(group.markup);  // Even if nothing is made of it, so as to bound the work.
    const Markup markup = markups_.overlaid(layer.markup, group.markup);
    const std::optional<bool> said = group.markup.physics().collidable;
    const bool collidable = said.value_or(is_solid || markup.physics().is_sensor());
    if (collidable || said.has_value()) {
      warn_of_size(*use.tile);
      pieces.push_back({usable(cell_parts(use, group, map_.cell_size)), markup, collidable});
    }
  }
  return pieces;
}

void LevelBuilder::add_object(const Object& object, const Layer& layer, Pick pick) {
  EntitySpec entity = entity_on(layer);
  entity.name = object.name;
  entity.user_data = object.id;

  // A one-way tile may well be used as scenery, but a one-way object is meant to be stood on.
  const bool is_solid = pick.solid != Solid::no || object.markup.physics().is_one_way();
  const Tile untiled;
  const Tile& tile = object.outline == Outline::tile ? *object.tile.tile : untiled;
  warn_of_size(tile);

  for (const ShapeGroup& group : tile.groups) {
    const Markup own = markups_.overlaid(group.markup, object.markup);
    const Markup markup = markups_.overlaid(layer.markup, own);
    const bool collidable =
        own.physics().collidable.value_or(is_solid || markup.physics().is_sensor());

    const Piece piece{usable(object_parts(object, group)), markup,
                      collidable && !is_marker(object)};
    count(piece);
    add(entity, piece, object.position, object.degrees);
  }
}

// Turns the piece about its origin, and puts that at `origin` in the entity's layer.
void LevelBuilder::add(EntitySpec entity, const Piece& piece, Vec2 origin, double degrees) {
  const std::vector<Part>& parts = piece.parts;
  const Part only = parts.size() == 1 ? parts.front() : Part{};
  entity.shape = parts.size() == 1 ? std::visit([](auto shape) { return Shape(shape); }, only.shape)
                                   : Compound{parts};
  const Vec2 reach = turned(only.position, degrees);
  entity.position = {entity.position.x + origin.x + reach.x,
                     entity.position.y + origin.y + reach.y};
  entity.angle = radians(degrees) + only.angle;

  entity.collidable = piece.collidable;
  set_physics(entity, piece.markup.physics());
  if (entity.one_way && only.angle != 0) {
    entity.one_way = seen_at(only.angle, *entity.one_way);
  }

  // What a world refuses is better refused here, where the place in the map is known.
  World().spawn(entity);
  level_.entities.push_back(std::move(entity));
  level_.annotations.push_back(piece.markup.annotation());
}

// Tiled lets an outline cross itself or enclose nothing. Its edges can still be walls.
std::vector<Part> LevelBuilder::usable(std::vector<Part> parts) {
  for (Part& part : parts) {
    const auto* polygon = std::get_if<Polygon>(&part.shape);
    if (const auto fault = polygon != nullptr ? fault_of(*polygon) : std::nullopt) {
      warnings_.add("a polygon is kept as a hollow chain; its points: " + *fault);
      Chain edges{polygon->points};
      edges.points.push_back(polygon->points.front());
      part.shape = std::move(edges);
    }
  }
  return parts;
}

void LevelBuilder::warn_of_size(const Tile& tile) {
  if (!tile.size_fault.empty() && warned_tiles_.insert(&tile).second) {
    warnings_.add("its image has no size written, so the tileset's is taken: " + tile.size_fault);
  }
}

void LevelBuilder::count(const Piece& piece) {
  markups_.count(piece.markup);
  for (const Part& part : piece.parts) {
    count_points(points_in(part));
  }
}

void LevelBuilder::count_points(std::size_t points) {
  points_ += points;
  if (points_ > max_points_) {
    refuse_excess(max_points_, "points in a level's shapes");
  }
}

}  // namespace foretick::io::tiled

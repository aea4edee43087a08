#include "tiled/solid_layers.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <iterator>
#include <utility>

#include "foretick/wire/wording.hpp"

namespace foretick::io::tiled {
namespace {

// What a name says of a layer.
enum class Hint {
  none,
  scenery,
  ground,  // Solid in a side view, but walked over in a view from above.
  barrier,
  collision,
};

// In lower case, each between spaces: "OneWay_2" gives " one way ".
std::string words_of(std::string_view name) {
  const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const auto is_upper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };

  std::string words = " ";
  for (const char letter : name) {
    if (is_upper(letter) && is_lower(words.back())) {
      words += ' ';
    }
    words += is_lower(letter) || is_upper(letter) ? letter : ' ';
  }
  return lower_case(words) + ' ';
}

Hint hint_of(std::string_view name) {
  const std::string words = words_of(name);
  const auto has_any = [&](std::initializer_list<std::string_view> pieces) {
    return std::ranges::any_of(
        pieces, [&](std::string_view piece) { return words.find(piece) != std::string::npos; });
  };

  if (has_any({" no ", " non ", " not "})) {
    return Hint::scenery;
  }
  if (has_any({" collision", " collid", " solid"})) {
    return Hint::collision;
  }
  if (has_any({" back ", " background", " bg ", " foreground", " fg ", " decor", " wallpaper",
               " ladder", " coin", " item", " pickup", " water", " trigger"})) {
    return Hint::scenery;
  }
  if (has_any({" wall", " platform", " block", " obstacle"})) {
    return Hint::barrier;
  }
  return has_any({" ground", " floor", " terrain"}) ? Hint::ground : Hint::none;
}

// From its own name, or else from the nearest group's that gives one.
Hint hint_of(const Layer& layer) {
  Hint hint = Hint::none;
  for (const std::string& name : layer.names) {
    const Hint inner = hint_of(name);
    hint = inner != Hint::none ? inner : hint;
  }
  return hint;
}

bool has_collision_shapes(const Layer& layer, const Map& map) {
  return std::ranges::any_of(layer.cells, [&](const Cell& cell) {
    return find_tile(map.tilesets, cell.gid).tile->has_shapes();
  });
}

using Place = std::pair<std::int32_t, std::int32_t>;

Place place_in_grid(const Cell& cell) { return {cell.row, cell.column}; }

// Row by row, each once.
std::vector<Place> places_in(std::span<const Layer* const> layers) {
  std::vector<Place> places;
  for (const Layer* layer : layers) {
    std::ranges::transform(layer->cells, std::back_inserter(places), place_in_grid);
  }
  if (layers.size() > 1) {
    std::ranges::sort(places);
    places.erase(std::ranges::unique(places).begin(), places.end());
  }
  return places;
}

bool leave_no_cell_free(std::span<const Layer* const> layers, const Map& map) {
  const auto is_on_map = [&](Place place) {
    const auto [row, column] = place;
    return row >= 0 && row < map.size.y && column >= 0 && column < map.size.x;
  };
  const auto covered = static_cast<double>(std::ranges::count_if(places_in(layers), is_on_map));
  return !map.is_infinite && covered > 0 && covered == map.size.x * map.size.y;
}

std::vector<const Layer*> tile_layers(const Map& map, const auto& is_wanted) {
  std::vector<const Layer*> layers;
  for (const Layer& layer : map.layers) {
    if (!layer.cells.empty() && is_wanted(hint_of(layer))) {
      layers.push_back(&layer);
    }
  }
  return layers;
}

// Whether the ground is a floor that is seen from above: if it were solid, nothing could move.
bool is_seen_from_above(const Map& map) {
  const auto ground = tile_layers(map, [](Hint hint) { return hint == Hint::ground; });
  if (ground.empty()) {
    return false;
  }
  if (!map.is_infinite) {
    const auto is_solid = [](Hint hint) { return hint == Hint::ground || hint == Hint::barrier; };
    return leave_no_cell_free(tile_layers(map, is_solid), map);
  }

  // An infinite map has no size to fill, but all its other tiles lie on such a floor.
  const auto others = tile_layers(map, [](Hint hint) { return hint != Hint::ground; });
  return !others.empty() && std::ranges::includes(places_in(ground), places_in(others));
}

// What the whole map says about each of its layers.
struct View {
  bool has_collision_layer = false;
  bool is_from_above = false;
};

Pick guess(const Layer& layer, const Map& map, View view) {
  const Physics& physics = layer.markup.physics();
  if (physics.collidable || physics.is_one_way()) {
    return {physics.collidable.value_or(true) ? Solid::by_property : Solid::no};
  }

  const Hint hint = hint_of(layer);
  const bool is_walked_over = view.has_collision_layer || (view.is_from_above && layer.has_tiles);
  const bool has_solid_name =
      hint == Hint::collision || hint == Hint::barrier || (hint == Hint::ground && !is_walked_over);
  const bool fills_map = leave_no_cell_free(std::array{&layer}, map);
  if (has_solid_name && !fills_map) {
    return {Solid::by_name};
  }
  if (hint != Hint::scenery && has_collision_shapes(layer, map)) {
    return {Solid::by_collision_shapes, view.is_from_above || fills_map};
  }
  return {};
}

std::vector<Pick> guess(const Map& map) {
  const auto is_for_collision = [](const Layer& layer) {
    return hint_of(layer) == Hint::collision;
  };
  const View view{std::ranges::any_of(map.layers, is_for_collision), is_seen_from_above(map)};

  std::vector<Pick> picks;
  picks.reserve(map.layers.size());
  for (const Layer& layer : map.layers) {
    picks.push_back(guess(layer, map, view));
  }
  return picks;
}

bool answers_to(const Layer& layer, const std::string& name) {
  return std::ranges::find(layer.names, name) != layer.names.end() ||
         (layer.path() + '/').starts_with(name + '/');
}

[[noreturn]] void refuse_unknown(const std::string& name, const Map& map) {
  std::vector<std::string> known;
  known.reserve(map.layers.size());
  for (const Layer& layer : map.layers) {
    known.push_back(layer.path());
  }
  refuse("", "has no tile or object layer " + in_quotes(name) + "; " + suggestion(name, known));
}

}  // namespace

std::vector<Pick> pick_solid_layers(const Map& map, std::span<const std::string> requested) {
  if (requested.empty()) {
    return guess(map);
  }

  std::vector<Pick> picks(map.layers.size());
  for (const std::string& name : requested) {
    bool found = false;
    for (std::size_t index = 0; index < picks.size(); ++index) {
      if (answers_to(map.layers[index], name)) {
        picks[index].solid = Solid::requested;
        found = true;
      }
    }
    if (!found) {
      refuse_unknown(name, map);
    }
  }
  return picks;
}

}  // namespace foretick::io::tiled

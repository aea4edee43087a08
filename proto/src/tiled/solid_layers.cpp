#include "tiled/solid_layers.hpp"

#include <algorithm>
#include <initializer_list>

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
    return !find_tile(map.tilesets, cell.gid).tile->collision.empty();
  });
}

std::vector<Solid> guess(const Map& map) {
  const bool has_collision_layer = std::ranges::any_of(
      map.layers, [](const Layer& layer) { return hint_of(layer) == Hint::collision; });

  std::vector<Solid> picks;
  for (const Layer& layer : map.layers) {
    const Hint hint = hint_of(layer);
    if (hint == Hint::collision || hint == Hint::barrier ||
        (hint == Hint::ground && !has_collision_layer)) {
      picks.push_back(Solid::by_name);
    } else if (hint != Hint::scenery && has_collision_shapes(layer, map)) {
      picks.push_back(Solid::by_collision_shapes);
    } else {
      picks.push_back(Solid::no);
    }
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

std::vector<Solid> pick_solid_layers(const Map& map, std::span<const std::string> requested) {
  if (requested.empty()) {
    return guess(map);
  }

  std::vector<Solid> picks(map.layers.size(), Solid::no);
  for (const std::string& name : requested) {
    bool found = false;
    for (std::size_t index = 0; index < picks.size(); ++index) {
      if (answers_to(map.layers[index], name)) {
        picks[index] = Solid::requested;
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

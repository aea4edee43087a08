#pragma once

#include <span>
#include <string>
#include <vector>

#include "foretick/io/level.hpp"
#include "tiled/map.hpp"

namespace foretick::io::tiled {

struct Pick {
  Solid solid = Solid::no;
  bool only_shapes = false;  ///< Its tiles without collision shapes are walked over.
};

/// One for each of the map's layers. Without `requested`, it goes by properties, names and
/// collision shapes. Refuses a requested name that no layer or group has.
[[nodiscard]] std::vector<Pick> pick_solid_layers(const Map& map,
                                                  std::span<const std::string> requested);

}  // namespace foretick::io::tiled

#include "viewer/assets.hpp"

#include <initializer_list>
#include <utility>

namespace foretick::server {

std::optional<Asset> find_asset(std::string_view path) {
  static const std::initializer_list<std::pair<std::string_view, Asset>> assets = {
#include "viewer_assets.inc"
  };

  const std::string_view wanted = path == "/" ? "/index.html" : path;
  for (const auto& [name, asset] : assets) {
    if (name == wanted) {
      return asset;
    }
  }
  return std::nullopt;
}

}  // namespace foretick::server

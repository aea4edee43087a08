#include "draw/palette.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace foretick::server {
namespace {

struct Swatch {
  std::string_view name;
  Rgb colour;
};

constexpr std::array<Swatch, 10> swatches{{{"default", 0x74d0f1},
                                           {"orange", 0xffa94d},
                                           {"green", 0x69db7c},
                                           {"pink", 0xf783ac},
                                           {"violet", 0xb197fc},
                                           {"yellow", 0xffe066},
                                           {"teal", 0x38d9b9},
                                           {"red", 0xff6b6b},
                                           {"blue", 0x5c9dff},
                                           {"lime", 0xc0eb75}}};

}  // namespace

Rgb Palette::colour_of(const std::string& layer) {
  if (const auto known = given_.find(layer); known != given_.end()) {
    return known->second;
  }

  const auto is_free = [&](const Swatch& swatch) {
    return std::ranges::none_of(given_,
                                [&](const auto& entry) { return entry.second == swatch.colour; });
  };
  auto swatch = std::ranges::find(swatches, layer, &Swatch::name);
  if (swatch == swatches.end()) {
    swatch = std::find_if(swatches.begin() + 1, swatches.end(), is_free);
  }
  if (swatch == swatches.end()) {
    swatch = swatches.begin() + given_.size() % swatches.size();
  }
  return given_[layer] = swatch->colour;
}

}  // namespace foretick::server

#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace foretick::server {

/// 0xRRGGBB.
using Rgb = std::uint32_t;

/// Gives each layer a colour of its own while any is free, as the viewer's palette.js does.
class Palette {
 public:
  /// A layer that is named for a colour gets that one.
  [[nodiscard]] Rgb colour_of(const std::string& layer);

 private:
  std::map<std::string, Rgb> given_;
};

}  // namespace foretick::server

#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <tuple>
#include <utility>

#include "foretick/io/scene.hpp"
#include "foretick/v1/shape.pb.h"

namespace foretick::io::detail {

/// Converts the masks of one document. Those that name one file, or hold the same packed pixels,
/// share one bitmap.
class MaskReader {
 public:
  /// By default a mask may name no file.
  explicit MaskReader(ImageFiles files = {}) : files_(std::move(files)) {}

  [[nodiscard]] Mask read(const v1::Mask& message);

 private:
  Bitmap read_pixels(const v1::Mask& message);
  Bitmap open(const std::string& name);
  Bitmap unpack(const v1::PackedPixels& message);

  ImageFiles files_;
  std::size_t pixels_opened_ = 0;
  std::map<std::filesystem::path, Bitmap> opened_;
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::string>, Bitmap> unpacked_;
};

/// Holds the pixels themselves, packed.
[[nodiscard]] v1::Mask to_message(const Mask& mask);

}  // namespace foretick::io::detail

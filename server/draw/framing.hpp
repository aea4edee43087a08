#pragma once

#include "draw/picture.hpp"

namespace foretick::server {

/// How a picture's world lies on its image. Y runs down, unless gravity pulls toward -y.
class Framing {
 public:
  /// Takes in the bounds and every figure and joint or, without bounds, all that the picture holds.
  /// `size` is the image's longer side, in pixels.
  Framing(const Picture& picture, int size);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }

  /// The length of a pixel in the world.
  [[nodiscard]] double resolution() const { return resolution_; }

  [[nodiscard]] Vec2 to_image(Vec2 point) const;

 private:
  Vec2 centre_;
  double y_sign_;
  double resolution_ = 1;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace foretick::server

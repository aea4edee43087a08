#pragma once

#include "foretick/shape.hpp"
#include "geometry/geometry.hpp"
#include "geometry/pixel_tree.hpp"

namespace foretick::detail {

inline constexpr double max_pixel_size = 1e4;
inline constexpr double max_mask_origin = 1e5;

/// A checked mask: where its pixels lie in the shape's own frame.
class PixelGrid {
 public:
  /// Throws Error{invalid_argument} with a field such as `mask.pixel_size`.
  explicit PixelGrid(const Mask& mask);

  [[nodiscard]] const PixelTree& tree() const { return BitmapAccess::tree_of(bitmap_); }
  [[nodiscard]] double pixel_size() const { return pixel_size_; }

  /// Every edge of every piece comes from here, so neighbours meet exactly.
  [[nodiscard]] Vec2 corner(int column, int row) const {
    return pixel_size_ * Vec2{column - origin_.x, row - origin_.y};
  }

  [[nodiscard]] Aabb box_of(const PixelBox& pixels) const {
    return {corner(pixels.left, pixels.top), corner(pixels.right, pixels.bottom)};
  }

  /// A point of the shape's frame, as a column and a row.
  [[nodiscard]] Vec2 to_pixels(Vec2 point) const { return point / pixel_size_ + origin_; }

  /// Contains the pixels of the image that touch `box`.
  [[nodiscard]] PixelBox pixels_near(const Aabb& box) const;

  /// Contains the solid pixels, or else has the size of one.
  [[nodiscard]] Aabb bounds() const;

  /// The centroid is put at the origin, so that carving never moves what a mask turns about.
  [[nodiscard]] Measures measures() const;

  /// The bitmap, with each pixel whose centre is in a disc made solid or clear.
  [[nodiscard]] Bitmap painted(Vec2 center, double radius, bool solid) const;

 private:
  Bitmap bitmap_;
  double pixel_size_;
  Vec2 origin_;
};

}  // namespace foretick::detail

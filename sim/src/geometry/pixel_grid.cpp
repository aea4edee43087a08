#include "geometry/pixel_grid.hpp"

#include "geometry/boxes.hpp"
#include "geometry/shape_pieces.hpp"
#include "math/range_check.hpp"

namespace foretick::detail {
namespace {

/// The pixels whose centres are in a disc, or on its rim. All is in pixels.
class DiscStencil : public Stencil {
 public:
  DiscStencil(Vec2 center, double radius) : center_(center), radius_(radius) {}

  [[nodiscard]] Cover cover_of(const PixelBox& box) const override {
    const Vec2 first = offset_of(box.left, box.top);
    const Vec2 last = offset_of(box.right - 1, box.bottom - 1);
    if (!reaches({std::clamp(0.0, first.x, last.x), std::clamp(0.0, first.y, last.y)})) {
      return Cover::none;
    }
    const Vec2 furthest{std::max(-first.x, last.x), std::max(-first.y, last.y)};
    return reaches(furthest) ? Cover::all : Cover::some;
  }

  [[nodiscard]] std::uint64_t word(int left, int right, int row) const override {
    if (cover_of({left, row, right, row + 1}) == Cover::none) {
      return 0;
    }
    std::uint64_t bits = 0;
    for (int column = left; column < right; ++column) {
      bits |= static_cast<std::uint64_t>(reaches(offset_of(column, row))) << (column - left);
    }
    return bits;
  }

 private:
  [[nodiscard]] Vec2 offset_of(int column, int row) const {
    return Vec2{column + 0.5, row + 0.5} - center_;
  }

  [[nodiscard]] bool reaches(Vec2 offset) const {
    return length_squared(offset) <= radius_ * radius_;
  }

  Vec2 center_;
  double radius_;
};

Vec2 size_of(const Bitmap& bitmap) {
  return {static_cast<double>(bitmap.width()), static_cast<double>(bitmap.height())};
}

}  // namespace

PixelGrid::PixelGrid(const Mask& mask)
    : bitmap_(mask.bitmap),
      pixel_size_(mask.pixel_size),
      origin_(mask.origin.value_or(0.5 * size_of(mask.bitmap))) {
  if (bitmap_.width() == 0) {
    throw Error(ErrorCode::invalid_argument, "mask.bitmap", "must be at least 1 by 1 pixels");
  }
  check_range("mask.pixel_size", pixel_size_, min_shape_size, max_pixel_size);
  check_range("mask.origin", origin_, max_mask_origin);
}

PixelBox PixelGrid::pixels_near(const Aabb& box) const {
  constexpr double beyond_rounding = 1e-6;
  const Aabb pixels = inflated({to_pixels(box.min), to_pixels(box.max)}, beyond_rounding);
  const auto whole = [](double place, int limit) {
    return place > 0 ? static_cast<int>(std::min<double>(place, limit)) : 0;
  };

  const PixelBox& frame = tree().frame();
  return {whole(pixels.min.x, frame.right), whole(pixels.min.y, frame.bottom),
          whole(pixels.max.x + 1, frame.right), whole(pixels.max.y + 1, frame.bottom)};
}

Aabb PixelGrid::bounds() const {
  const PixelBox solid = tree().summary().bounds;
  return solid.is_empty() ? box_around({}, {pixel_size_ / 2, pixel_size_ / 2}) : box_of(solid);
}

Measures PixelGrid::measures() const {
  return {.reach = reach_of(bounds(), {}),
          .thickness = pixel_size_ / 2,
          .area = static_cast<double>(tree().summary().count) * pixel_size_ * pixel_size_};
}

Bitmap PixelGrid::painted(Vec2 center, double radius, bool solid) const {
  const DiscStencil disc(to_pixels(center), radius / pixel_size_);
  return BitmapAccess::bitmap_of(tree().painted(disc, solid));
}

}  // namespace foretick::detail

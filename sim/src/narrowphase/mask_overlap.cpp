#include "narrowphase/mask_overlap.hpp"

#include "geometry/pixel_grid.hpp"

namespace foretick::detail {
namespace {

/// What to add to a pixel of `b` to get one of `a`.
struct Shift {
  int x = 0;
  int y = 0;
};

PixelBox shifted(const PixelBox& box, Shift shift) {
  return {box.left + shift.x, box.top + shift.y, box.right + shift.x, box.bottom + shift.y};
}

bool share_a_pixel(const PixelLeaf& a, const PixelLeaf& b, Shift shift) {
  // Only two full leaves have more columns in common than a word holds, and any will do for them.
  const PixelBox both = intersection(a.square, shifted(b.square, shift));
  const std::uint64_t columns = bit_range(0, both.width());
  for (int row = both.top; row < both.bottom; ++row) {
    const std::uint64_t of_b = b.word_at(both.left - shift.x, row - shift.y);
    if ((a.word_at(both.left, row) & of_b & columns) != 0) {
      return true;
    }
  }
  return false;
}

bool share_a_pixel(const PixelTree& a, const PixelTree& b, Shift shift) {
  bool found = false;
  const auto search = [&](const PixelTree& tree, const PixelBox& window, const auto& visit) {
    tree.search(
        [&](const PixelBox& box) { return !found && !intersection(box, window).is_empty(); },
        visit);
  };

  search(a, shifted(b.summary().bounds, shift), [&](const PixelLeaf& of_a) {
    search(b, shifted(of_a.square, {-shift.x, -shift.y}),
           [&](const PixelLeaf& of_b) { found = share_a_pixel(of_a, of_b, shift); });
  });
  return found;
}

}  // namespace

bool are_aligned_masks(const Placed& a, const Placed& b) {
  const PixelGrid* of_a = a.geometry->pixels();
  const PixelGrid* of_b = of_a != nullptr ? b.geometry->pixels() : nullptr;
  return of_b != nullptr && of_a->pixel_size() == of_b->pixel_size() &&
         a.pose.rotation.cos == b.pose.rotation.cos && a.pose.rotation.sin == b.pose.rotation.sin;
}

bool aligned_masks_overlap(const Placed& a, const Placed& b, double tolerance) {
  const PixelGrid& of_a = *a.geometry->pixels();
  const PixelGrid& of_b = *b.geometry->pixels();
  const Vec2 offset = of_a.to_pixels(to_local(a.pose, b.pose.position) + of_b.corner(0, 0));
  if (std::max(std::abs(offset.x), std::abs(offset.y)) > Bitmap::max_side) {
    return false;
  }

  // Off the lattice, a pixel lies over two columns or two rows of the other mask.
  const double slack = tolerance / of_a.pixel_size();
  const Shift least{static_cast<int>(std::floor(offset.x + slack)),
                    static_cast<int>(std::floor(offset.y + slack))};
  const Shift most{static_cast<int>(std::ceil(offset.x - slack)),
                   static_cast<int>(std::ceil(offset.y - slack))};
  for (int y = least.y; y <= most.y; ++y) {
    for (int x = least.x; x <= most.x; ++x) {
      if (share_a_pixel(of_a.tree(), of_b.tree(), {x, y})) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace foretick::detail

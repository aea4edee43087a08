#include "draw/mask_contours.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace foretick::server {
namespace {

/// Follows the edges between solid and clear blocks, with the solid on its right.
class ContourTracer {
 public:
  ContourTracer(const Bitmap& bitmap, std::size_t block)
      : block_(static_cast<double>(block)),
        size_{static_cast<double>(bitmap.width()), static_cast<double>(bitmap.height())},
        columns_(static_cast<int>((bitmap.width() + block - 1) / block)),
        rows_(static_cast<int>((bitmap.height() + block - 1) / block)),
        solid_(index(0, rows_)),
        top_traced_(solid_.size()) {
    const std::vector<std::uint8_t> packed = bitmap.packed();
    const std::size_t stride = (bitmap.width() + 7) / 8;
    for (std::size_t byte = 0; byte < packed.size(); ++byte) {
      const auto row = static_cast<int>(byte / stride / block);
      std::size_t column = byte % stride * 8;
      for (unsigned bits = packed[byte]; bits != 0; bits >>= 1U, ++column) {
        if ((bits & 1U) != 0) {
          solid_[index(static_cast<int>(column / block), row)] = true;
        }
      }
    }
  }

  std::vector<std::vector<Vec2>> trace_all() {
    std::vector<std::vector<Vec2>> contours;
    for (int y = 0; y < rows_; ++y) {
      for (int x = 0; x < columns_; ++x) {
        if (is_solid(x, y) && !is_solid(x, y - 1) && !top_traced_[index(x, y)]) {
          contours.push_back(trace_from(x, y));
        }
      }
    }
    return contours;
  }

 private:
  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(columns_) +
           static_cast<std::size_t>(x);
  }

  [[nodiscard]] bool is_solid(int x, int y) const {
    return x >= 0 && x < columns_ && y >= 0 && y < rows_ && solid_[index(x, y)];
  }

  /// Starts along the top edge of a block, and ends on coming back to it.
  std::vector<Vec2> trace_from(int x, int y) {
    std::vector<Vec2> corners;
    int dx = 1;
    int dy = 0;
    while (dx != 1 || !top_traced_[index(x, y)]) {
      if (dx == 1) {
        top_traced_[index(x, y)] = true;
      }
      x += dx;
      y += dy;

      const bool right = is_solid(x + (dx - dy - 1) / 2, y + (dy + dx - 1) / 2);
      const bool left = is_solid(x + (dx + dy - 1) / 2, y + (dy - dx - 1) / 2);
      if (!right || left) {
        const int turn = right ? -1 : 1;
        dy = turn * std::exchange(dx, -turn * dy);
        corners.push_back({std::min(x * block_, size_.x), std::min(y * block_, size_.y)});
      }
    }
    return corners;
  }

  double block_;
  Vec2 size_;
  int columns_;
  int rows_;
  std::vector<bool> solid_;
  std::vector<bool> top_traced_;
};

}  // namespace

std::vector<std::vector<Vec2>> mask_contours(const Bitmap& bitmap, std::size_t block) {
  return ContourTracer(bitmap, block).trace_all();
}

}  // namespace foretick::server

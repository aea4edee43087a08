#include "geometry/pixel_outline.hpp"

#include <utility>

namespace foretick::detail {

constexpr Pixel operator+(Pixel a, Pixel b) { return {a.column + b.column, a.row + b.row}; }

namespace {

/// Each is a quarter turn on from the last, from +x toward +y.
constexpr std::array<Pixel, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// From a corner, the pixel beside each step that an outline keeps on its inside.
constexpr std::array<Pixel, 4> inner_sides{{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}};

enum class Mark : std::uint8_t { clear, solid, counted, chosen };

/// A mark for each pixel in a tree's bounds, and in a clear border round them.
class Canvas {
 public:
  explicit Canvas(const PixelTree& tree) : bounds_(tree.summary().bounds) {
    marks_.resize(index_of({bounds_.right, bounds_.bottom}) + 1);
    const auto copy = [&](const PixelLeaf& leaf) {
      const PixelBox box = intersection(leaf.square, bounds_);
      for (int row = box.top; row < box.bottom; ++row) {
        for (int column = box.left; column < box.right; ++column) {
          at({column, row}) = (leaf.word_at(column, row) & 1U) != 0 ? Mark::solid : Mark::clear;
        }
      }
    };
    tree.search([](const PixelBox& /*box*/) { return true; }, copy);
  }

  [[nodiscard]] const PixelBox& bounds() const { return bounds_; }
  [[nodiscard]] Mark& at(Pixel pixel) { return marks_[index_of(pixel)]; }

  /// Gives the region of like marks round `seed` another mark, and counts its pixels.
  std::size_t flood(Pixel seed, Mark mark) {
    const Mark old = std::exchange(at(seed), mark);
    std::size_t count = 0;
    for (std::vector<Pixel> waiting{seed}; !waiting.empty(); ++count) {
      const Pixel pixel = waiting.back();
      waiting.pop_back();
      for (const Pixel step : steps) {
        if (Mark& next = at(pixel + step); next == old) {
          next = mark;
          waiting.push_back(pixel + step);
        }
      }
    }
    return count;
  }

 private:
  [[nodiscard]] std::size_t index_of(Pixel pixel) const {
    const int index =
        (pixel.row - bounds_.top + 1) * (bounds_.width() + 2) + pixel.column - bounds_.left + 1;
    return static_cast<std::size_t>(index);
  }

  PixelBox bounds_;
  std::vector<Mark> marks_;
};

/// Marks the largest region as chosen, and gives the first pixel of its first row.
Pixel choose_largest(Canvas& canvas) {
  Pixel first;
  std::size_t largest = 0;
  const PixelBox& bounds = canvas.bounds();
  for (int row = bounds.top; row < bounds.bottom; ++row) {
    for (int column = bounds.left; column < bounds.right; ++column) {
      const Pixel pixel{column, row};
      const std::size_t count =
          canvas.at(pixel) == Mark::solid ? canvas.flood(pixel, Mark::counted) : 0;
      if (count > largest) {
        largest = count;
        first = pixel;
      }
    }
  }
  canvas.flood(first, Mark::chosen);
  return first;
}

}  // namespace

std::vector<Pixel> largest_outline(const PixelTree& tree) {
  Canvas canvas(tree);
  const Pixel start = choose_largest(canvas);

  std::vector<Pixel> corners{start};
  std::size_t heading = 0;
  for (Pixel corner = start + steps[0]; corner != start; corner = corner + steps[heading]) {
    // Trying the outward turn first carries the outline across a corner where two pixels meet.
    std::size_t next = (heading + 3) % 4;
    while (canvas.at(corner + inner_sides[next]) != Mark::chosen) {
      next = (next + 1) % 4;
    }
    if (next != heading) {
      corners.push_back(corner);
    }
    heading = next;
  }
  return corners;
}

}  // namespace foretick::detail

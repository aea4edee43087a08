#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>

#include "foretick/bitmap.hpp"
#include "math/function_ref.hpp"

namespace foretick::detail {

inline constexpr int tile_side = 64;

/// A word for each row. The lowest bit is the leftmost pixel.
using Tile = std::array<std::uint64_t, tile_side>;

/// The bits from `from` up to `to`, of those that a word has.
constexpr std::uint64_t bit_range(int from, int to) {
  const auto below = [](int bit) {
    return bit >= tile_side ? ~std::uint64_t{0} : (std::uint64_t{1} << std::max(bit, 0)) - 1;
  };
  return below(to) & ~below(from);
}

/// The pixels from `left` up to `right` and from `top` up to `bottom`.
struct PixelBox {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] constexpr int width() const { return right - left; }
  [[nodiscard]] constexpr int height() const { return bottom - top; }
  [[nodiscard]] constexpr bool is_empty() const { return left >= right || top >= bottom; }

  friend bool operator==(const PixelBox&, const PixelBox&) = default;
};

constexpr PixelBox intersection(const PixelBox& a, const PixelBox& b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
          std::min(a.bottom, b.bottom)};
}

/// A square with solid pixels: one tile, or any number that are all full.
struct PixelLeaf {
  PixelBox square{};
  const Tile* tile = nullptr;  ///< Null if it is full.

  /// The pixels of a row from `column` on, which must be in the square.
  [[nodiscard]] std::uint64_t word_at(int column, int row) const {
    return tile == nullptr
               ? ~std::uint64_t{0}
               : (*tile)[static_cast<std::size_t>(row - square.top)] >> (column - square.left);
  }
};

/// A set of pixels to make solid or clear.
class Stencil {
 public:
  enum class Cover : std::uint8_t { none, some, all };

  virtual ~Stencil() = default;

  /// `some` is always a safe answer.
  [[nodiscard]] virtual Cover cover_of(const PixelBox& box) const = 0;

  /// Its pixels in a row, from `left` up to `right`. These lie in one tile, which starts at `left`.
  [[nodiscard]] virtual std::uint64_t word(int left, int right, int row) const = 0;
};

/// A square of a `PixelTree`. One that is empty or full owns no memory, and is never `mixed`, so
/// equal pixels make equal trees.
struct Quad {
  struct Mixed;

  std::shared_ptr<const Mixed> mixed{};
  bool is_full = false;
};

/// What is known of a square without looking at its pixels.
struct PixelSummary {
  PixelBox bounds{};  ///< The tightest around the solid pixels.
  std::uint64_t count = 0;
  std::uint64_t digest = 0;  ///< A sum over the leaves.
};

/// A quadtree of tiles that never changes. A tree made from another shares all that is the same.
class PixelTree {
 public:
  /// All clear.
  PixelTree(int width, int height);

  /// This with the stencil's pixels changed, at the cost of the tiles that it covers in part.
  [[nodiscard]] PixelTree painted(const Stencil& stencil, bool solid) const;

  [[nodiscard]] const PixelBox& frame() const { return frame_; }
  [[nodiscard]] PixelSummary summary() const;

  /// False outside the frame.
  [[nodiscard]] bool is_solid(int column, int row) const;

  /// The leaf that a pixel is in. Its square is empty if there is none.
  [[nodiscard]] PixelLeaf leaf_at(int column, int row) const;

  /// Visits leaves in Z order, but passes over each square whose bounds do not matter.
  void search(FunctionRef<bool(const PixelBox&)> matters,
              FunctionRef<void(const PixelLeaf&)> visit) const;

  friend bool operator==(const PixelTree& a, const PixelTree& b);

 private:
  PixelBox frame_;
  PixelBox square_;  ///< The root's.
  Quad root_;
};

struct BitmapAccess {
  /// The bitmap must have a size.
  static const PixelTree& tree_of(const Bitmap& bitmap) { return *bitmap.tree_; }

  static Bitmap bitmap_of(PixelTree tree) {
    Bitmap bitmap;
    bitmap.tree_ = std::make_shared<const PixelTree>(std::move(tree));
    return bitmap;
  }
};

}  // namespace foretick::detail

#include "geometry/pixel_pieces.hpp"

#include <bit>
#include <vector>

#include "math/sort.hpp"

namespace foretick::detail {
namespace {

// From its highest bit, a number holds the kind of piece, its tile's place in Z order, and its
// first pixel's row and column in that tile.
enum class Kind : std::uint8_t { rectangle, pair_down, pair_across };
constexpr unsigned place_bits = 6;
constexpr unsigned tile_shift = 2 * place_bits;
constexpr unsigned kind_shift = 30;
static_assert(Bitmap::max_side * Bitmap::max_side <= std::size_t{1} << kind_shift);

/// Moves bit i of a 16-bit number to bit 2 i.
constexpr std::uint32_t spread(std::uint32_t bits) {
  bits = (bits | bits << 8U) & 0x00ff00ffU;
  bits = (bits | bits << 4U) & 0x0f0f0f0fU;
  bits = (bits | bits << 2U) & 0x33333333U;
  return (bits | bits << 1U) & 0x55555555U;
}

/// Moves bit 2 i to bit i, and drops the odd bits.
constexpr std::uint32_t gathered(std::uint32_t bits) {
  bits &= 0x55555555U;
  bits = (bits | bits >> 1U) & 0x33333333U;
  bits = (bits | bits >> 2U) & 0x0f0f0f0fU;
  bits = (bits | bits >> 4U) & 0x00ff00ffU;
  return (bits | bits >> 8U) & 0x0000ffffU;
}

std::uint32_t number_of(Kind kind, int column, int row) {
  const auto x = static_cast<std::uint32_t>(column);
  const auto y = static_cast<std::uint32_t>(row);
  const std::uint32_t tile = spread(x / tile_side) | spread(y / tile_side) << 1U;
  return static_cast<std::uint32_t>(kind) << kind_shift | tile << tile_shift |
         (y % tile_side) << place_bits | x % tile_side;
}

std::uint32_t number_of(const PixelBox& box) {
  return number_of(Kind::rectangle, box.left, box.top);
}

/// A longest stretch of solid pixels in one row of a tile.
class Run {
 public:
  /// The run that the solid pixel at `bit` is in.
  Run(const PixelLeaf& leaf, int bit, int row) : leaf_(leaf), row_(row) {
    const std::uint64_t word = word_of(row);
    from_ = bit + 1 - std::countl_one(word << (tile_side - 1 - bit));
    to_ = bit + std::countr_one(word >> bit);
    bits_ = bit_range(from_, to_);
    with_ends_ = bit_range(from_ - 1, to_ + 1);
  }

  [[nodiscard]] std::uint64_t bits() const { return bits_; }

  [[nodiscard]] bool is_in(int row) const {
    return row >= leaf_.square.top && row < leaf_.square.bottom &&
           (word_of(row) & with_ends_) == bits_;
  }

  [[nodiscard]] PixelBox piece() const {
    PixelBox box{leaf_.square.left + from_, row_, leaf_.square.left + to_, row_ + 1};
    while (is_in(box.top - 1)) {
      --box.top;
    }
    while (is_in(box.bottom)) {
      ++box.bottom;
    }
    return box;
  }

 private:
  [[nodiscard]] std::uint64_t word_of(int row) const {
    return leaf_.word_at(leaf_.square.left, row);
  }

  const PixelLeaf& leaf_;
  int row_;
  int from_ = 0;
  int to_ = 0;
  std::uint64_t bits_ = 0;
  std::uint64_t with_ends_ = 0;
};

/// Visits, in rising order, the pieces of a tile that have a pixel in `window`, a part of it.
template <class Visit>
void search_tile(const PixelLeaf& leaf, const PixelBox& window, const Visit& visit) {
  const int left = leaf.square.left;
  const std::uint64_t columns = bit_range(window.left - left, window.right - left);
  const auto for_each_run = [&](int row, const auto& visit_run) {
    for (std::uint64_t rest = leaf.word_at(left, row) & columns; rest != 0;) {
      const Run run(leaf, std::countr_zero(rest), row);
      rest &= ~run.bits();
      visit_run(run);
    }
  };

  // Those in the first row may start at any height above it.
  std::array<PixelBox, tile_side / 2> first;
  auto end = first.begin();
  for_each_run(window.top, [&](const Run& run) { *end++ = run.piece(); });
  unstable_sort(std::ranges::subrange(first.begin(), end), {},
                [](const PixelBox& box) { return number_of(box); });
  std::for_each(first.begin(), end, visit);

  for (int row = window.top + 1; row < window.bottom; ++row) {
    if (leaf.word_at(left, row) == leaf.word_at(left, row - 1)) {
      continue;
    }
    for_each_run(row, [&](const Run& run) {
      if (!run.is_in(row - 1)) {
        visit(run.piece());
      }
    });
  }
}

template <class Visit>
void for_each_rectangle(const PixelGrid& grid, const Region& region, const Visit& visit) {
  const PixelBox window = grid.pixels_near(region.box);
  const auto matters = [&](const PixelBox& box) {
    return !intersection(box, window).is_empty() && overlaps(grid.box_of(box), region);
  };

  grid.tree().search(matters, [&](const PixelLeaf& leaf) {
    if (leaf.tile == nullptr) {
      visit(leaf.square);
      return;
    }
    search_tile(leaf, intersection(leaf.square, window), [&](const PixelBox& piece) {
      if (matters(piece)) {
        visit(piece);
      }
    });
  });
}

}  // namespace

void for_each_pixel_piece(const PixelGrid& grid, const Region& region,
                          FunctionRef<void(std::uint32_t, const Aabb&)> visit) {
  for_each_rectangle(grid, region,
                     [&](const PixelBox& piece) { visit(number_of(piece), grid.box_of(piece)); });
}

void for_each_pixel_cover(const PixelGrid& grid, const Region& region,
                          FunctionRef<void(std::uint32_t, const Aabb&)> visit) {
  const PixelTree& tree = grid.tree();
  const Aabb near = inflated(region.box, grid.pixel_size());
  const PixelBox window = grid.pixels_near(near);

  std::vector<std::uint32_t> pairs;
  for_each_rectangle(grid, near, [&](const PixelBox& piece) {
    const PixelBox part = intersection(piece, window);
    for (int column = part.left; column < part.right && part.bottom == piece.bottom; ++column) {
      if (tree.is_solid(column, piece.bottom)) {
        pairs.push_back(number_of(Kind::pair_down, column, piece.bottom - 1));
      }
    }
    for (int row = part.top; row < part.bottom && part.right == piece.right; ++row) {
      if (tree.is_solid(piece.right, row)) {
        pairs.push_back(number_of(Kind::pair_across, piece.right - 1, row));
      }
    }
  });

  unstable_sort(pairs);
  for (const std::uint32_t pair : pairs) {
    if (const Aabb box = grid.box_of(pixels_of(tree, pair)); overlaps(box, region)) {
      visit(pair, box);
    }
  }
}

PixelBox pixels_of(const PixelTree& tree, std::uint32_t piece) {
  const std::uint32_t tile = piece % (1U << kind_shift) >> tile_shift;
  const auto column = static_cast<int>(gathered(tile) * tile_side + piece % tile_side);
  const auto row =
      static_cast<int>(gathered(tile >> 1U) * tile_side + (piece >> place_bits) % tile_side);

  switch (static_cast<Kind>(piece >> kind_shift)) {
    case Kind::pair_down:
      return {column, row, column + 1, row + 2};
    case Kind::pair_across:
      return {column, row, column + 2, row + 1};
    default:
      const PixelLeaf leaf = tree.leaf_at(column, row);
      return leaf.tile == nullptr ? leaf.square : Run(leaf, column % tile_side, row).piece();
  }
}

}  // namespace foretick::detail

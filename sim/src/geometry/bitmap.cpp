#include "foretick/bitmap.hpp"

#include "geometry/pixel_tree.hpp"
#include "math/range_check.hpp"

namespace foretick {
namespace {

using detail::BitmapAccess;
using detail::PixelBox;
using detail::PixelLeaf;
using detail::PixelTree;

constexpr std::size_t packed_row_size(std::size_t width) { return (width + 7) / 8; }

/// A picture in memory. `read(column, row)` gives `Step` of its pixels, from the lowest bit.
template <int Step, class Read>
class Picture : public detail::Stencil {
 public:
  explicit Picture(const Read& read) : read_(read) {}

  [[nodiscard]] Cover cover_of(const PixelBox& /*box*/) const override { return Cover::some; }

  [[nodiscard]] std::uint64_t word(int left, int right, int row) const override {
    std::uint64_t bits = 0;
    for (int column = left; column < right; column += Step) {
      const std::uint64_t pixels =
          read_(static_cast<std::size_t>(column), static_cast<std::size_t>(row));
      bits |= pixels << (column - left);
    }
    return bits & detail::bit_range(0, right - left);
  }

 private:
  const Read& read_;
};

template <int Step, class Read>
Bitmap bitmap_from(std::size_t width, std::size_t height, const Read& read) {
  const PixelTree blank(static_cast<int>(width), static_cast<int>(height));
  return BitmapAccess::bitmap_of(blank.painted(Picture<Step, Read>(read), true));
}

void check_side(const char* field, const std::string& unit, std::size_t count) {
  if (count == 0 || count > Bitmap::max_side) {
    throw Error(ErrorCode::invalid_argument, field,
                "must be from 1 to " + std::to_string(Bitmap::max_side) + " pixels " + unit +
                    ", not " + std::to_string(count));
  }
}

void check_sides(std::size_t width, std::size_t height) {
  check_side("width", "wide", width);
  check_side("height", "high", height);
}

void check_bytes(const std::string& field, std::size_t size, std::size_t expected) {
  if (size != expected) {
    throw Error(ErrorCode::invalid_argument, field,
                "must be " + std::to_string(expected) + " bytes long, not " + std::to_string(size));
  }
}

}  // namespace

Bitmap Bitmap::from_text(const std::vector<std::string>& rows) {
  check_side("rows", "high", rows.size());
  const std::size_t width = rows.front().size();
  check_side("rows", "wide", width);
  for (std::size_t i = 1; i < rows.size(); ++i) {
    check_bytes("rows[" + std::to_string(i) + "]", rows[i].size(), width);
  }

  return bitmap_from<1>(width, rows.size(), [&](std::size_t column, std::size_t row) {
    return rows[row][column] == '#';
  });
}

Bitmap Bitmap::from_bytes(std::size_t width, std::size_t height,
                          std::span<const std::uint8_t> pixels) {
  check_sides(width, height);
  check_bytes("pixels", pixels.size(), width * height);
  return bitmap_from<1>(width, height, [&](std::size_t column, std::size_t row) {
    return pixels[row * width + column] != 0;
  });
}

Bitmap Bitmap::from_packed(std::size_t width, std::size_t height,
                           std::span<const std::uint8_t> rows) {
  check_sides(width, height);
  const std::size_t row_size = packed_row_size(width);
  check_bytes("rows", rows.size(), row_size * height);
  return bitmap_from<8>(width, height, [&](std::size_t column, std::size_t row) {
    return rows[row * row_size + column / 8];
  });
}

std::vector<std::uint8_t> Bitmap::packed() const {
  const std::size_t row_size = packed_row_size(width());
  std::vector<std::uint8_t> rows(row_size * height());
  const auto write = [&](const PixelLeaf& leaf) {
    const PixelBox box = intersection(leaf.square, tree_->frame());
    for (int row = box.top; row < box.bottom; ++row) {
      for (int column = box.left; column < box.right; column += 8) {
        rows[static_cast<std::size_t>(row) * row_size + static_cast<std::size_t>(column / 8)] =
            static_cast<std::uint8_t>(leaf.word_at(column, row));
      }
    }
  };

  if (tree_) {
    tree_->search([](const PixelBox& /*box*/) { return true; }, write);
  }
  return rows;
}

std::size_t Bitmap::width() const {
  return tree_ ? static_cast<std::size_t>(tree_->frame().width()) : 0;
}

std::size_t Bitmap::height() const {
  return tree_ ? static_cast<std::size_t>(tree_->frame().height()) : 0;
}

std::size_t Bitmap::solid_count() const { return tree_ ? tree_->summary().count : 0; }

bool Bitmap::is_solid(std::size_t column, std::size_t row) const {
  return column < width() && row < height() &&
         tree_->is_solid(static_cast<int>(column), static_cast<int>(row));
}

bool operator==(const Bitmap& a, const Bitmap& b) {
  return a.tree_ == b.tree_ || (a.tree_ && b.tree_ && *a.tree_ == *b.tree_);
}

}  // namespace foretick

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "foretick/export.hpp"

namespace foretick {

namespace detail {
class PixelTree;
struct BitmapAccess;
}  // namespace detail

/// A grid of pixels, each solid or clear. It never changes, and copies share their pixels.
///
/// Each way to make one throws Error{invalid_argument} unless both sides are from 1 to `max_side`
/// and the data is of just that size.
class FORETICK_API Bitmap {
 public:
  static constexpr std::size_t max_side = 32'768;

  /// Has no pixels, so no mask accepts it.
  Bitmap() = default;

  /// From rows of equal length, in which `#` is solid and any other byte is clear.
  [[nodiscard]] static Bitmap from_text(const std::vector<std::string>& rows);

  /// From a byte for each pixel, row after row. Any but 0 is solid.
  [[nodiscard]] static Bitmap from_bytes(std::size_t width, std::size_t height,
                                         std::span<const std::uint8_t> pixels);

  /// From what `packed` gives. The spare bits of a row are ignored.
  [[nodiscard]] static Bitmap from_packed(std::size_t width, std::size_t height,
                                          std::span<const std::uint8_t> rows);

  /// Rows of (width + 7) / 8 bytes. Column c is bit c % 8, from the lowest, of byte c / 8.
  [[nodiscard]] std::vector<std::uint8_t> packed() const;

  [[nodiscard]] std::size_t width() const;
  [[nodiscard]] std::size_t height() const;
  [[nodiscard]] std::size_t solid_count() const;

  /// False outside the grid.
  [[nodiscard]] bool is_solid(std::size_t column, std::size_t row) const;

  /// Compares sizes and pixels, but skips those that the two share.
  friend FORETICK_API bool operator==(const Bitmap& a, const Bitmap& b);

 private:
  friend struct detail::BitmapAccess;

  std::shared_ptr<const detail::PixelTree> tree_;
};

}  // namespace foretick

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "foretick/stats.hpp"
#include "math/aabb.hpp"
#include "math/buffer.hpp"

namespace foretick::detail {

/// A box in floats, relative to a grid's origin.
struct FloatBox {
  float min_x;
  float min_y;
  float max_x;
  float max_y;
};

/// A float box that contains `box - origin`.
[[nodiscard]] FloatBox round_outward(const Aabb& box, Vec2 origin);

/// Boxes are split into classes before pairing, so classes that ignore each other cost nothing.
inline constexpr std::size_t max_box_classes = 32;
using ClassMask = std::uint32_t;

/// Bit j of element i says that class i pairs with class j.
using ClassMatrix = std::array<ClassMask, max_box_classes>;

struct ItemPair {
  std::uint32_t a;
  std::uint32_t b;

  friend auto operator<=>(const ItemPair&, const ItemPair&) = default;
};

/// Three arrays of one length. Several boxes may stand for one item.
struct GridInput {
  Vec2 origin{};
  std::span<const FloatBox> boxes{};
  std::span<const std::uint8_t> classes{};
  std::span<const std::uint32_t> items{};
};

/// Memory that grids borrow while they build and pair. Reusing it spares allocations.
class GridScratch {};

/// A hierarchical grid: each box sits in one cell of the level that suits its size.
class Grid {
 public:
  void rebuild(const GridInput& input, GridScratch& scratch);

  /// Replaces `pairs` with the items whose boxes overlap and whose classes pair, each once, as
  /// (lower, higher), sorted. Returns false, soon and in bounded memory, if there are over `limit`.
  [[nodiscard]] bool find_pairs(const ClassMatrix& pairing, std::size_t limit, GridScratch& scratch,
                                Buffer<ItemPair>& pairs) const;

  /// The same between two grids, as (this grid's item, the other's), sorted. Rows of `pairing` are
  /// this grid's classes. The cost follows the part of `other` that is near this grid's boxes.
  [[nodiscard]] bool find_pairs_with(const Grid& other, const ClassMatrix& pairing,
                                     std::size_t limit, GridScratch& scratch,
                                     Buffer<ItemPair>& pairs) const;

  /// Appends the item of each box in `classes` that overlaps `box`, in no set order.
  void query(const Aabb& box, ClassMask classes, std::vector<std::uint32_t>& items) const;

  /// Contains every box.
  [[nodiscard]] Aabb bounds() const;

  [[nodiscard]] std::vector<GridLevel> levels() const;
  [[nodiscard]] std::size_t memory_bytes() const;
};

}  // namespace foretick::detail

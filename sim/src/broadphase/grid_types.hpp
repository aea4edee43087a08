#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>

#include "broadphase/float_box.hpp"

namespace foretick::detail {

/// Boxes are split into classes before pairing, so classes that ignore each other cost nothing.
inline constexpr std::size_t max_box_classes = 32;
using ClassMask = std::uint32_t;

/// Bit j of element i says that class i pairs with class j.
using ClassMatrix = std::array<ClassMask, max_box_classes>;

constexpr bool has_class(ClassMask classes, std::uint8_t box_class) {
  return ((classes >> box_class) & 1U) != 0;
}

/// A query reads a directory, which leads to boxes. A caller that knows its queries ahead asks for
/// each in turn, with other work in between, so that it waits for neither.
enum class GridPart : std::uint8_t { directory, boxes };

struct ItemPair {
  std::uint32_t a;
  std::uint32_t b;

  friend auto operator<=>(const ItemPair&, const ItemPair&) = default;
};

/// Boxes, and a class for each. Several may stand for one item. No box is empty, or larger than
/// `round_outward` makes them.
struct GridInput {
  [[nodiscard]] std::uint32_t item_of(std::size_t box) const {
    const std::size_t first_named = boxes.size() - last_items.size();
    return box < first_named ? static_cast<std::uint32_t>(box) : last_items[box - first_named];
  }

  Vec2 origin{};
  std::span<const FloatBox> boxes{};
  std::span<const std::uint8_t> classes{};

  /// What the last boxes stand for. Each box before those stands for the item of its own number.
  std::span<const std::uint32_t> last_items{};
};

}  // namespace foretick::detail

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

/// Three arrays of one length. Several boxes may stand for one item. No box is empty, or larger
/// than `round_outward` makes them.
struct GridInput {
  Vec2 origin{};
  std::span<const FloatBox> boxes{};
  std::span<const std::uint8_t> classes{};
  std::span<const std::uint32_t> items{};
};

}  // namespace foretick::detail

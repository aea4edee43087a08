#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

#include "math/aabb.hpp"
#include "math/packed.hpp"

namespace foretick::detail {

/// A box in floats, relative to a grid's origin. It includes its edges.
struct FloatBox {
  float min_x;
  float min_y;
  float max_x;
  float max_y;
};

/// Coordinates are clamped to this, so that sums and differences of them stay finite.
inline constexpr float max_float_coordinate = 0x1p120F;

/// Overlaps nothing, and changes nothing that it is merged with.
inline constexpr FloatBox empty_float_box{
    std::numeric_limits<float>::max(), std::numeric_limits<float>::max(),
    std::numeric_limits<float>::lowest(), std::numeric_limits<float>::lowest()};

/// The edges of a float box that contains the box from `low` to `high`, with the lower two negated.
[[nodiscard]] inline PackedFloats outward_extents(PackedVec low, PackedVec high) {
  // Rounding to nearest errs by half a float's spacing, and the step outward is a whole one or two.
  // The step from zero is far above the denormals, which would slow all that is done with it.
  const PackedFloats nearest = narrowed(-low, high);
  return lane_max(nearest * (1 + 0x1p-23F), nearest * (1 - 0x1p-23F)) + 0x1p-80F;
}

inline void set_extents(FloatBox& box, PackedFloats extents) {
  unpack(extents * PackedFloats{-1, -1, 1, 1}, box);
}

/// A float box that contains `box - origin`, as far as `max_float_coordinate`.
[[nodiscard]] inline FloatBox round_outward(const Aabb& box, const Vec2& origin) {
  const PackedFloats extents =
      outward_extents(pack(box.min) - pack(origin), pack(box.max) - pack(origin));
  FloatBox rounded;
  set_extents(rounded, lane_min(extents, PackedFloats{} + max_float_coordinate));
  return rounded;
}

constexpr Aabb to_aabb(const FloatBox& box) {
  return {{box.min_x, box.min_y}, {box.max_x, box.max_y}};
}

constexpr bool overlaps(const FloatBox& a, const FloatBox& b) {
  return a.min_x <= b.max_x && b.min_x <= a.max_x && a.min_y <= b.max_y && b.min_y <= a.max_y;
}

constexpr bool contains(const FloatBox& outer, const FloatBox& inner) {
  return outer.min_x <= inner.min_x && inner.max_x <= outer.max_x && outer.min_y <= inner.min_y &&
         inner.max_y <= outer.max_y;
}

constexpr FloatBox merged(const FloatBox& a, const FloatBox& b) {
  return {std::min(a.min_x, b.min_x), std::min(a.min_y, b.min_y), std::max(a.max_x, b.max_x),
          std::max(a.max_y, b.max_y)};
}

/// A box for a grid whose origin lies `offset` further on.
[[nodiscard]] inline FloatBox rebased(const FloatBox& box, Vec2 offset) {
  return offset == Vec2{} ? box : round_outward(to_aabb(box), offset);
}

}  // namespace foretick::detail

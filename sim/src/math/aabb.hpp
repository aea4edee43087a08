#pragma once

#include <algorithm>

#include "math/vec.hpp"

namespace foretick::detail {

/// An axis-aligned box that includes its edges. The default is empty.
struct Aabb {
  Vec2 min{infinity, infinity};
  Vec2 max{-infinity, -infinity};
};

constexpr bool overlaps(const Aabb& a, const Aabb& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

constexpr bool contains(const Aabb& outer, const Aabb& inner) {
  return outer.min.x <= inner.min.x && inner.max.x <= outer.max.x && outer.min.y <= inner.min.y &&
         inner.max.y <= outer.max.y;
}

constexpr Aabb merged(const Aabb& a, const Aabb& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

constexpr Aabb inflated(const Aabb& box, double margin) {
  return {box.min - Vec2{margin, margin}, box.max + Vec2{margin, margin}};
}

constexpr Aabb shifted(const Aabb& box, Vec2 offset) {
  return {box.min + offset, box.max + offset};
}

}  // namespace foretick::detail

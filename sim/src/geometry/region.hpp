#pragma once

#include "math/aabb.hpp"
#include "math/segment.hpp"

namespace foretick::detail {

/// Where to look for pieces: the part of a box that lies in a straight band. The box of a slanting
/// path grows with the square of its length, and the band keeps a search near the path.
struct Region {
  Region(const Aabb& whole) : box(whole) {}
  Region(const Aabb& outer, Vec2 axis, Interval range) : box(outer), across(axis), band(range) {}

  Aabb box;
  Vec2 across{};    ///< Of any length.
  Interval band{};  ///< Of `dot(across, point)`.
};

/// The range of `dot(axis, point)` over a finite box.
constexpr Interval projection(const Aabb& box, Vec2 axis) {
  const Vec2 low{axis.x < 0 ? box.max.x : box.min.x, axis.y < 0 ? box.max.y : box.min.y};
  const Vec2 high{axis.x < 0 ? box.min.x : box.max.x, axis.y < 0 ? box.min.y : box.max.y};
  return {dot(axis, low), dot(axis, high)};
}

constexpr bool overlaps(const Aabb& box, const Region& region) {
  if (!overlaps(box, region.box)) {
    return false;
  }
  if (region.across == Vec2{}) {
    return true;
  }
  const Interval range = projection(box, region.across);
  return range.from <= region.band.to && region.band.from <= range.to;
}

}  // namespace foretick::detail

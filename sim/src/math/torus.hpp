#pragma once

#include <cmath>
#include <optional>

#include "math/aabb.hpp"

namespace foretick::detail {

/// The region that repeats, if space wraps.
using Torus = std::optional<Aabb>;

constexpr bool is_strictly_inside(const Aabb& outer, const Aabb& inner) {
  return outer.min.x < inner.min.x && inner.max.x < outer.max.x && outer.min.y < inner.min.y &&
         inner.max.y < outer.max.y;
}

/// The whole periods that bring `point` into `region`.
inline Vec2 shift_into(const Aabb& region, Vec2 point) {
  const Vec2 period = region.max - region.min;
  return {-period.x * std::floor((point.x - region.min.x) / period.x),
          -period.y * std::floor((point.y - region.min.y) / period.y)};
}

/// The shortest of the offsets that lead to the same place as `offset`.
inline Vec2 shortest_offset(const Torus& torus, Vec2 offset) {
  if (!torus) {
    return offset;
  }
  const Vec2 half = (torus->max - torus->min) / 2;
  return offset + shift_into({-half, half}, offset);
}

inline bool needs_folding(const Torus& torus, const Aabb& box) {
  return torus && !is_strictly_inside(*torus, box);
}

/// Calls `visit` with one to four boxes that stand for `box`. Two boxes meet on the torus exactly
/// when a stand-in of one overlaps a stand-in of the other.
template <class Visit>
void for_each_fold(const Torus& torus, const Aabb& box, const Visit& visit) {
  if (!needs_folding(torus, box)) {
    visit(box);
    return;
  }
  const Vec2 period = torus->max - torus->min;
  const Aabb first = shifted(box, shift_into(*torus, box.min));
  const bool over_x = first.max.x >= torus->max.x;
  const bool over_y = first.max.y >= torus->max.y;

  visit(first);
  if (over_x) {
    visit(shifted(first, {-period.x, 0}));
  }
  if (over_y) {
    visit(shifted(first, {0, -period.y}));
  }
  if (over_x && over_y) {
    visit(shifted(first, -period));
  }
}

/// Calls `visit` with each shift by whole periods that makes `b` overlap `a`.
template <class Visit>
void for_each_image(const Aabb& region, const Aabb& a, const Aabb& b, const Visit& visit) {
  const Vec2 period = region.max - region.min;
  const auto first = [](double periods) { return static_cast<std::int64_t>(std::ceil(periods)); };
  const auto last = [](double periods) { return static_cast<std::int64_t>(std::floor(periods)); };

  const std::int64_t last_x = last((a.max.x - b.min.x) / period.x);
  const std::int64_t last_y = last((a.max.y - b.min.y) / period.y);
  for (std::int64_t y = first((a.min.y - b.max.y) / period.y); y <= last_y; ++y) {
    for (std::int64_t x = first((a.min.x - b.max.x) / period.x); x <= last_x; ++x) {
      visit(Vec2{static_cast<double>(x) * period.x, static_cast<double>(y) * period.y});
    }
  }
}

inline bool overlaps(const Torus& torus, const Aabb& a, const Aabb& b) {
  if (!torus) {
    return overlaps(a, b);
  }
  bool found = false;
  for_each_fold(torus, a, [&](const Aabb& fold_a) {
    for_each_fold(torus, b, [&](const Aabb& fold_b) { found = found || overlaps(fold_a, fold_b); });
  });
  return found;
}

}  // namespace foretick::detail

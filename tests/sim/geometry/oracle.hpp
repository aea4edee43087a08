#pragma once

// Slow, plain geometry in long double. It shares no code and no method with the engine.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include "foretick/shape.hpp"

namespace foretick::oracle {

using Real = long double;
inline constexpr Real endless = std::numeric_limits<Real>::infinity();

struct Point {
  Real x = 0;
  Real y = 0;
};

inline Point exact(Vec2 a) { return {a.x, a.y}; }

/// Every sum of a point in the hull of `points`, one in a disc and one in an ellipse.
struct Lump {
  std::vector<Point> points{};
  Real radius = 0;
  Point semi_axes{};
  Point heading{1, 0};  ///< Of the ellipse's first axis.
};

using Body = std::vector<Lump>;

inline Body moved(Body body, Point offset, Real angle) {
  const Real cos = std::cos(angle);
  const Real sin = std::sin(angle);
  const auto turned = [&](Point a) { return Point{cos * a.x - sin * a.y, sin * a.x + cos * a.y}; };
  for (Lump& lump : body) {
    lump.heading = turned(lump.heading);
    for (Point& point : lump.points) {
      point = {offset.x + turned(point).x, offset.y + turned(point).y};
    }
  }
  return body;
}

inline Body body_of(const Circle& circle) { return {{{{}}, circle.radius}}; }
inline Body body_of(const Radial& disc) { return {{{{}}, (disc.width + disc.height) / 4}}; }
inline Body body_of(const Ellipse& oval) { return {{{{}}, 0, {oval.width / 2, oval.height / 2}}}; }
inline Body body_of(const Capsule& pill) { return {{{exact(pill.a), exact(pill.b)}, pill.radius}}; }

inline Body body_of(const Box& box) {
  const Real x = box.width / 2;
  const Real y = box.height / 2;
  return {{{{-x, -y}, {x, -y}, {x, y}, {-x, y}}}};
}

/// The polygon must be convex, or have all of its outline in view of the origin.
inline Body body_of(const Polygon& polygon) {
  const std::size_t count = polygon.points.size();
  Lump whole;
  Body fan;
  std::size_t left_turns = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Point a = exact(polygon.points[i]);
    const Point b = exact(polygon.points[(i + 1) % count]);
    const Point c = exact(polygon.points[(i + 2) % count]);
    left_turns += (b.x - a.x) * (c.y - b.y) > (b.y - a.y) * (c.x - b.x) ? 1 : 0;
    whole.points.push_back(a);
    fan.push_back({{{}, a, b}});
  }
  return left_turns % count == 0 ? Body{whole} : fan;
}

inline Body body_of(const Chain& chain) {
  Body body;
  for (std::size_t i = 0; i + 1 < chain.points.size(); ++i) {
    body.push_back({{exact(chain.points[i]), exact(chain.points[i + 1])}});
  }
  return body;
}

inline Body body_of(const Compound& compound) {
  Body body;
  for (const Part& part : compound.parts) {
    const Body own = std::visit([](const auto& shape) { return body_of(shape); }, part.shape);
    for (const Lump& lump : moved(own, exact(part.position), part.angle)) {
      body.push_back(lump);
    }
  }
  return body;
}

/// A square for each solid pixel.
inline Body body_of(const Mask& mask) {
  const Bitmap& bitmap = mask.bitmap;
  const Point origin =
      mask.origin ? exact(*mask.origin) : Point{bitmap.width() / 2.0L, bitmap.height() / 2.0L};
  const auto corner = [&](std::size_t column, std::size_t row) {
    return Point{(column - origin.x) * mask.pixel_size, (row - origin.y) * mask.pixel_size};
  };

  Body body;
  for (std::size_t y = 0; y < bitmap.height(); ++y) {
    for (std::size_t x = 0; x < bitmap.width(); ++x) {
      if (bitmap.is_solid(x, y)) {
        body.push_back({{corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)}});
      }
    }
  }
  return body;
}

inline Body placed(const Shape& shape, Vec2 position = {}, Real angle = 0) {
  return moved(std::visit([](const auto& any) { return body_of(any); }, shape), exact(position),
               angle);
}

inline Body dot_at(Vec2 point) { return {{{exact(point)}}}; }

/// How far a lump reaches along a unit direction.
inline Real support(const Lump& lump, Point direction) {
  Real reach = -endless;
  const Point* const end = lump.points.data() + lump.points.size();
  for (const Point* point = lump.points.data(); point != end; ++point) {
    const Real along = direction.x * point->x + direction.y * point->y;
    reach = along > reach ? along : reach;
  }
  const Point heading = lump.heading;
  const Real u = lump.semi_axes.x * (direction.x * heading.x + direction.y * heading.y);
  const Real v = lump.semi_axes.y * (direction.y * heading.x - direction.x * heading.y);
  return reach + lump.radius + std::sqrt(u * u + v * v);
}

inline Real support(const Body& body, Point direction) {
  Real reach = -endless;
  for (const Lump& lump : body) {
    reach = std::max(reach, support(lump, direction));
  }
  return reach;
}

/// The room between two lumps along a direction of any length, from `a` toward `b`.
inline Real gap_along(const Lump& a, const Lump& b, Point direction) {
  const Real size = std::sqrt(direction.x * direction.x + direction.y * direction.y);
  const Point unit{direction.x / size, direction.y / size};
  return -support(a, unit) - support(b, {-unit.x, -unit.y});
}

/// Directions all round, in order, with each at which a gap can have a sharp peak.
inline std::vector<Point> sample_directions(const Lump& a, const Lump& b) {
  constexpr int evenly = 32;
  std::vector<Real> angles;
  angles.reserve(evenly);
  for (int i = 0; i < evenly; ++i) {
    angles.push_back((i + 0.37L) * std::numbers::pi_v<Real> / evenly);
  }

  const auto add_across = [&](Real x, Real y) {
    angles.push_back(
        std::fmod(std::atan2(x, -y) + std::numbers::pi_v<Real>, std::numbers::pi_v<Real>));
  };
  for (const Lump* lump : {&a, &b}) {
    add_across(lump->heading.x, lump->heading.y);
    add_across(-lump->heading.y, lump->heading.x);
    Point last = lump->points.back();
    for (const Point point : lump->points) {
      add_across(point.x - last.x, point.y - last.y);
      last = point;
    }
  }

  std::ranges::sort(angles);
  std::vector<Point> directions(2 * angles.size());
  for (std::size_t i = 0; i < angles.size(); ++i) {
    directions[i] = {std::cos(angles[i]), std::sin(angles[i])};
    directions[i + angles.size()] = {-directions[i].x, -directions[i].y};
  }
  return directions;
}

/// The greatest gap between two nearby directions, by ternary search.
inline Real peak_between(const Lump& a, const Lump& b, Point low, Point high) {
  for (int step = 0; step < 50; ++step) {
    const Point left{0.55L * low.x + 0.45L * high.x, 0.55L * low.y + 0.45L * high.y};
    const Point right{0.45L * low.x + 0.55L * high.x, 0.45L * low.y + 0.55L * high.y};
    if (gap_along(a, b, left) < gap_along(a, b, right)) {
      low = left;
    } else {
      high = right;
    }
  }
  return gap_along(a, b, low);
}

/// The signed distance: the greatest gap along any direction. Where that exceeds `enough`, the
/// result may be any value that does.
inline Real distance(const Lump& a, const Lump& b, Real enough = endless) {
  for (const Point axis : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
    if (const Real gap = gap_along(a, b, axis); gap > enough) {
      return gap;
    }
  }

  const std::vector<Point> directions = sample_directions(a, b);
  std::vector<Real> gaps;
  for (const Point direction : directions) {
    gaps.push_back(gap_along(a, b, direction));
    if (gaps.back() > enough) {
      return gaps.back();
    }
  }

  // A peak lies between two samples wherever the gap rises from both toward the other.
  Real best = std::ranges::max(gaps);
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    const std::size_t next = (i + 1) % gaps.size();
    const Point low = directions[i];
    const Point high = directions[next];
    const Point nudge{1e-7L * (high.x - low.x), 1e-7L * (high.y - low.y)};
    if (gap_along(a, b, {low.x + nudge.x, low.y + nudge.y}) > gaps[i] &&
        gap_along(a, b, {high.x - nudge.x, high.y - nudge.y}) > gaps[next]) {
      best = std::max(best, peak_between(a, b, low, high));
    }
  }
  return best;
}

/// The least distance of any two lumps. Only its sign means much where they overlap.
inline Real distance(const Body& a, const Body& b, Real enough = endless) {
  Real least = endless;
  for (const Lump& lump_a : a) {
    for (const Lump& lump_b : b) {
      least = std::min(least, distance(lump_a, lump_b, std::min(least, enough)));
    }
  }
  return least;
}

}  // namespace foretick::oracle

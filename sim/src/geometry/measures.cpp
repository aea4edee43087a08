#include "geometry/measures.hpp"

#include <algorithm>
#include <numbers>
#include <vector>

namespace foretick::detail {
namespace {

using std::numbers::pi;

Spread combined(std::span<const Spread> parts) {
  // Sums are taken about a point of the shape, which may be far from its origin.
  const Vec2 origin = parts.front().centroid;
  double weight = 0;
  Vec2 moment;
  for (const Spread& part : parts) {
    weight += part.weight;
    moment += part.weight * (part.centroid - origin);
  }
  if (weight <= 0) {
    return {0, origin, 0};
  }

  const Vec2 centroid = origin + moment / weight;
  double inertia = 0;
  for (const Spread& part : parts) {
    inertia += part.weight * (part.gyration_squared + length_squared(part.centroid - centroid));
  }
  return {weight, centroid, inertia / weight};
}

Spread polygon_spread(std::span<const Corner> corners) {
  std::vector<Spread> triangles;
  for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
    const Vec2 u = corners[i].point - corners[0].point;
    const Vec2 v = corners[i + 1].point - corners[0].point;
    const double sides = length_squared(u) + length_squared(v) + length_squared(u - v);
    triangles.push_back({cross(u, v) / 2, corners[0].point + (u + v) / 3, sides / 36});
  }
  return combined(triangles);
}

Spread capsule_spread(Vec2 a, Vec2 b, double radius) {
  const double span = length(b - a);
  const Vec2 middle = 0.5 * (a + b);
  if (radius == 0) {
    return {span, middle, span * span / 12};
  }

  // Each cap's own centroid lies 4 r / (3 pi) beyond its end of the line.
  const double caps = radius * radius / 2 + span * span / 4 + span * 4 * radius / (3 * pi);
  const double trunk = (span * span + 4 * radius * radius) / 12;
  const double caps_area = pi * radius * radius;
  const double trunk_area = 2 * radius * span;
  const double area = caps_area + trunk_area;
  return {area, middle, (caps_area * caps + trunk_area * trunk) / area};
}

Measures ellipse_measures(const SemiAxes& axes) {
  return detail::ellipse_measures(2 * Vec2{length(axes.first), length(axes.second)});
}

Spread spread_of(const Piece& piece) {
  if (piece.is_ellipse) {
    const Measures ellipse = ellipse_measures(piece.axes);
    return {ellipse.area, piece.corners[0].point, ellipse.gyration_squared};
  }
  if (piece.corners.size() <= 2) {
    return capsule_spread(piece.corners.front().point, piece.corners.back().point, piece.radius);
  }
  return polygon_spread(piece.corners);
}

/// Inner edges between the parts of a compound count, so it errs on the thin side.
double perimeter_of(const Piece& piece) {
  if (piece.is_ellipse) {
    const Measures ellipse = ellipse_measures(piece.axes);
    return 2 * ellipse.area / ellipse.thickness;
  }

  double perimeter = 2 * pi * piece.radius;
  Vec2 previous = piece.corners.back().point;
  for (const Corner& corner : piece.corners) {
    perimeter += length(corner.point - previous);
    previous = corner.point;
  }
  return piece.outer_share * perimeter;
}

}  // namespace

Measures disc_measures(double radius) {
  return {.reach = radius,
          .thickness = radius,
          .is_disc = true,
          .is_curved = true,
          .area = pi * radius * radius,
          .gyration_squared = radius * radius / 2};
}

Measures box_measures(Vec2 size) {
  return {.reach = length(size) / 2,
          .thickness = size.x * size.y / (size.x + size.y),
          .area = size.x * size.y,
          .gyration_squared = length_squared(size) / 12};
}

Measures ellipse_measures(Vec2 size) {
  const double a = size.x / 2;
  const double b = size.y / 2;
  // Ramanujan's perimeter is within half a percent, which is plenty for a thickness.
  const double perimeter = pi * (3 * (a + b) - std::sqrt((3 * a + b) * (a + 3 * b)));
  return {.reach = std::max(a, b),
          .thickness = 2 * pi * a * b / perimeter,
          .is_curved = true,
          .area = pi * a * b,
          .gyration_squared = (a * a + b * b) / 4};
}

double reach_from(Vec2 center, std::span<const Piece> pieces) {
  double reach = 0;
  for (const Piece& piece : pieces) {
    const double rim = piece.is_ellipse ? ellipse_measures(piece.axes).reach : piece.radius;
    for (const Corner& corner : piece.corners) {
      reach = std::max(reach, length(corner.point - center) + rim);
    }
  }
  return reach;
}

Spread spread_of_mass(std::span<const Piece> pieces, std::span<const double> densities) {
  std::vector<Spread> masses;
  for (const Piece& piece : pieces) {
    if (!is_line(piece)) {
      masses.emplace_back(spread_of(piece)).weight *= densities[piece.part];
    }
  }
  return combined(masses);
}

Measures measures_of(std::span<const Piece> pieces) {
  const bool only_lines = std::ranges::all_of(pieces, is_line);
  std::vector<Spread> parts;
  double perimeter = 0;
  for (const Piece& piece : pieces) {
    if (only_lines || !is_line(piece)) {
      parts.push_back(spread_of(piece));
      perimeter += perimeter_of(piece);
    }
  }

  const Spread whole = combined(parts);
  const double thickness =
      whole.weight / (only_lines ? static_cast<double>(parts.size()) : perimeter / 2);
  return {.reach = reach_from(whole.centroid, pieces),
          .thickness = thickness,
          .centroid = whole.centroid,
          .is_curved = std::ranges::any_of(pieces, is_curved),
          .area = only_lines ? 0 : whole.weight,
          .gyration_squared = whole.gyration_squared};
}

}  // namespace foretick::detail

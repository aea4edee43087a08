#include "geometry/decompose.hpp"
#include "geometry/pixel_grid.hpp"
#include "geometry/pixel_outline.hpp"
#include "geometry/shape_pieces.hpp"
#include "math/float_mode.hpp"
#include "math/range_check.hpp"

namespace foretick::detail {
namespace {

constexpr int max_traced_area = 1 << 24;

/// Below this many pixels, simplifying gains next to nothing on the true outline.
constexpr double least_useful_tolerance = 0.25;

double distance_to_edge(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 edge = to - from;
  const double share =
      from == to ? 0 : std::clamp(dot(point - from, edge) / length_squared(edge), 0.0, 1.0);
  return length(point - from - share * edge);
}

/// Douglas and Peucker's method: an edge is split at the corner furthest from it, until all are
/// within `tolerance`. Empty if that takes more corners than a polygon may have.
Ring simplified(const Ring& ring, double tolerance) {
  Ring kept;
  std::size_t from = 0;
  std::vector<std::size_t> ends{ring.size()};
  while (!ends.empty() && kept.size() + ends.size() <= max_polygon_points) {
    const std::size_t to = ends.back();
    std::size_t furthest = from;
    double error = tolerance;
    for (std::size_t i = from + 1; i < to; ++i) {
      const double distance = distance_to_edge(ring[i], ring[from], ring[to % ring.size()]);
      furthest = distance > error ? i : furthest;
      error = std::max(error, distance);
    }

    if (furthest != from) {
      ends.push_back(furthest);
    } else {
      kept.push_back(ring[from]);
      from = to;
      ends.pop_back();
    }
  }
  return ends.empty() ? kept : Ring{};
}

bool is_accepted(const Polygon& polygon) {
  try {
    return Geometry(polygon).measures().area > 0;
  } catch (const Error&) {
    return false;
  }
}

/// The tolerances to try, in order. A simplified outline may cross itself or collapse, which a
/// finer one mends, or have too many points, which a coarser one does.
std::vector<double> tolerances_from(double asked) {
  std::vector<double> tolerances;
  double finer = asked;
  while (finer >= least_useful_tolerance) {
    tolerances.push_back(finer);
    finer /= 2;
  }
  tolerances.push_back(0);

  double coarser = std::max(asked, least_useful_tolerance);
  while (coarser < Bitmap::max_side) {
    coarser *= 2;
    tolerances.push_back(coarser);
  }
  return tolerances;
}

Polygon box_round(const Ring& ring) {
  Aabb box;
  for (const Vec2 point : ring) {
    box = merged(box, {point, point});
  }
  return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}

Ring outline_of(const PixelGrid& grid) {
  const PixelBox bounds = grid.tree().summary().bounds;
  if (bounds.is_empty()) {
    throw Error(ErrorCode::invalid_argument, "mask.bitmap", "has no solid pixel to trace");
  }
  if (bounds.width() * bounds.height() > max_traced_area) {
    throw Error(ErrorCode::invalid_argument, "mask.bitmap",
                "is too large to trace: its solid pixels span " + std::to_string(bounds.width()) +
                    " by " + std::to_string(bounds.height()) + ", an area over " +
                    std::to_string(max_traced_area));
  }

  Ring ring;
  for (const Pixel corner : largest_outline(grid.tree())) {
    ring.push_back(grid.corner(corner.column, corner.row));
  }
  return ring;
}

Polygon traced(const PixelGrid& grid, double tolerance) {
  check_range("tolerance", tolerance, 0, Bitmap::max_side);
  const Ring outline = outline_of(grid);
  for (const double pixels : tolerances_from(tolerance)) {
    if (Polygon polygon{simplified(outline, pixels * grid.pixel_size())}; is_accepted(polygon)) {
      return polygon;
    }
  }
  return box_round(outline);
}

}  // namespace
}  // namespace foretick::detail

namespace foretick {

Polygon trace(const Mask& mask, double tolerance) {
  const detail::StandardFloatMode mode;
  return detail::traced(detail::PixelGrid(mask), tolerance);
}

}  // namespace foretick

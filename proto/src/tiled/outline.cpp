#include "tiled/outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "foretick/behavior_context.hpp"

namespace foretick::io::tiled {
namespace {

constexpr double marker_radius = 0.5;
constexpr double least_side = 2e-9;   // The engine's least radius is half of it.
constexpr int steps_per_quarter = 8;  // Where a polygon stands in for a curve.

Vec2 plus(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
Vec2 times(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
Vec2 half(Vec2 vector) { return {vector.x / 2, vector.y / 2}; }
Vec2 swapped(Vec2 vector) { return {vector.y, vector.x}; }
Vec2 absolute(Vec2 vector) { return {std::abs(vector.x), std::abs(vector.y)}; }

bool is_near(Vec2 a, Vec2 b) {
  return without_noise(a.x - b.x) == 0 && without_noise(a.y - b.y) == 0;
}

// `size`, with the side of `usual` where its own is 0.
Vec2 filled_in(Vec2 size, Vec2 usual) {
  return {size.x != 0 ? size.x : usual.x, size.y != 0 ? size.y : usual.y};
}

bool has_points(const Object& object) {
  return object.outline == Outline::polygon || object.outline == Outline::polyline;
}

// How a tile's image is laid on the map. A negative scale is a flip.
struct Laying {
  bool swaps_axes = false;
  Vec2 scale{1, 1};
  Vec2 shift{};

  [[nodiscard]] Vec2 stretch(Vec2 vector) const {
    return times(swaps_axes ? swapped(vector) : vector, scale);
  }

  [[nodiscard]] Vec2 place(Vec2 point) const { return plus(stretch(point), shift); }
  [[nodiscard]] bool is_uniform() const { return std::abs(scale.x) == std::abs(scale.y); }
};

// Lays the image in a box of `size`, of which the share `anchor` is at `origin`.
Laying laying_of(const TileUse& use, Vec2 size, Vec2 anchor, Vec2 origin) {
  const Vec2 image = filled_in(use.tile->size, size);
  Vec2 scale{image.x > 0 ? size.x / image.x : 1, image.y > 0 ? size.y / image.y : 1};
  if (use.tileset->keeps_aspect) {
    scale.x = scale.y = std::min(scale.x, scale.y);
  }
  const Vec2 offset = times(use.tileset->offset, scale);

  if (use.gid.swaps_axes()) {
    size = swapped(size);
    scale = swapped(scale);
  }
  Laying laying{use.gid.swaps_axes(),
                times(scale, {use.gid.flips_x() ? -1.0 : 1.0, use.gid.flips_y() ? -1.0 : 1.0})};

  // The image's centre goes to the box's, however it is flipped.
  const Vec2 centre = plus(plus(origin, offset), times(size, {0.5 - anchor.x, 0.5 - anchor.y}));
  laying.shift = plus(centre, laying.stretch(times(image, {-0.5, -0.5})));
  return laying;
}

// Centred on the origin.
SimpleShape sized_shape(Outline outline, Vec2 size) {
  size = {without_noise(size.x), without_noise(size.y)};
  if (size.x == 0 || size.y == 0) {
    return Chain{{times(size, {-0.5, -0.5}), half(size)}};
  }
  if (outline == Outline::ellipse && size.x != size.y) {
    return Ellipse{size.x, size.y};
  }
  if (outline != Outline::ellipse && outline != Outline::capsule) {
    return Box{size.x, size.y};
  }

  const double radius = std::min(size.x, size.y) / 2;
  const Vec2 end{size.x / 2 - radius, size.y / 2 - radius};
  if (end == Vec2{}) {
    return Circle{radius};
  }
  return Capsule{{0 - end.x, 0 - end.y}, end, radius};
}

// A rectangle, ellipse or capsule as points on its edge, from its top left.
std::vector<Vec2> edge_points(const Object& object) {
  const Vec2 reach = absolute(half(object.size));
  const double least = object.outline == Outline::capsule ? std::min(reach.x, reach.y) : 0;
  const Vec2 radii = object.outline == Outline::ellipse ? reach : Vec2{least, least};

  std::vector<Vec2> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 corner =
        times(turned({1, 1}, 90.0 * quarter), {reach.x - radii.x, reach.y - radii.y});
    for (int step = 0; step <= steps_per_quarter; ++step) {
      const Vec2 direction = turned({1, 0}, 90.0 * quarter + 90.0 * step / steps_per_quarter);
      points.push_back(plus(half(object.size), plus(corner, times(direction, radii))));
    }
  }
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

Part part_through(std::vector<Vec2> points, const Object& object, const Laying& laying) {
  for (Vec2& point : points) {
    point = laying.place(plus(object.position, turned(point, object.degrees)));
  }
  if (object.outline == Outline::polyline) {
    return {Chain{std::move(points)}};
  }
  return {Polygon{std::move(points)}};
}

Part part_of(const Object& object, const Laying& laying) {
  if (has_points(object)) {
    return part_through(*object.points, object, laying);
  }

  const Vec2 centre =
      laying.place(plus(object.position, turned(half(object.size), object.degrees)));
  const bool is_upright = std::fmod(object.degrees, 90) == 0;
  if (is_upright && (laying.is_uniform() || object.outline != Outline::capsule)) {
    const Vec2 size = absolute(laying.stretch(turned(object.size, object.degrees)));
    return {sized_shape(object.outline, size), centre};
  }

  if (laying.is_uniform()) {
    // These shapes are their own mirror images, so a mirror only reverses their rotation.
    const bool mirrors = laying.swaps_axes != (laying.scale.x * laying.scale.y < 0);
    return {sized_shape(object.outline, absolute(laying.stretch(object.size))), centre,
            radians(mirrors ? -object.degrees : object.degrees)};
  }
  return part_through(edge_points(object), object, laying);
}

// A shape that was drawn on an isometric grid, as an outline on the tile's image. The grid's one
// cell stands at the image's bottom left.
Object from_isometric(const Object& shape, Vec2 cell, double image_height) {
  // Along either axis of the grid, a cell is as long as it is high on the screen.
  const auto projected = [&](Vec2 point) {
    return Vec2{(point.x - point.y) * cell.x / (2 * cell.y), (point.x + point.y) / 2};
  };

  const bool is_flat = !has_points(shape) && (shape.size.x == 0 || shape.size.y == 0);
  std::vector<Vec2> points = has_points(shape) ? *shape.points
                             : is_flat         ? std::vector<Vec2>{{}, shape.size}
                                               : edge_points(shape);
  std::ranges::transform(points, points.begin(), projected);

  Object seen = shape;
  seen.outline =
      is_flat || shape.outline == Outline::polyline ? Outline::polyline : Outline::polygon;
  seen.position = plus(projected(shape.position), {cell.x / 2, image_height - cell.y});
  seen.points = std::make_shared<const std::vector<Vec2>>(std::move(points));
  return seen;
}

std::vector<Part> group_parts(const ShapeGroup& group, const Tileset& tileset, Vec2 image,
                              const Laying& laying) {
  if (group.shapes.empty()) {
    return {part_of({.size = image}, laying)};
  }

  std::vector<Part> parts;
  parts.reserve(group.shapes.size());
  for (const Object& object : group.shapes) {
    const std::optional<Vec2> cell = tileset.isometric_cell;
    parts.push_back(part_of(cell ? from_isometric(object, *cell, image.y) : object, laying));
  }
  return parts;
}

std::vector<Part> tile_object_parts(const Object& object, const ShapeGroup& group) {
  const Tile& tile = *object.tile.tile;
  const Vec2 size = filled_in(object.size, tile.size);
  const Laying laying = laying_of(object.tile, size, object.tile.tileset->anchor, {});
  return group_parts(group, *object.tile.tileset, filled_in(tile.size, size), laying);
}

bool has_no_extent(const Object& object) {
  if (has_points(object)) {
    return std::ranges::all_of(*object.points,
                               [&](Vec2 point) { return is_near(point, object.points->front()); });
  }
  return object.outline == Outline::point ||
         (object.outline != Outline::tile && object.size == Vec2{});
}

}  // namespace

std::vector<Part> cell_parts(const TileUse& use, const ShapeGroup& group, Vec2 cell_size) {
  const Vec2 image = filled_in(use.tile->size, cell_size);
  const Vec2 size = use.tileset->fits_grid ? cell_size : image;
  const Laying laying = laying_of(use, size, {0, 1}, {0, cell_size.y});
  std::vector<Part> parts = group_parts(group, *use.tileset, image, laying);

  // Stretching rounds, and a box that is not exactly a cell would leave seams.
  const auto* box = parts.size() == 1 ? std::get_if<Box>(&parts.front().shape) : nullptr;
  const Part cell{Box{cell_size.x, cell_size.y}, half(cell_size)};
  if (box != nullptr && parts.front().angle == 0 && is_near({box->width, box->height}, cell_size) &&
      is_near(parts.front().position, cell.position)) {
    return {cell};
  }
  return parts;
}

std::vector<Part> object_parts(const Object& object, const ShapeGroup& group) {
  if (has_no_extent(object)) {
    return {{Circle{marker_radius}}};
  }
  if (object.outline == Outline::tile) {
    return tile_object_parts(object, group);
  }
  return {part_of({.outline = object.outline, .size = object.size, .points = object.points}, {})};
}

double without_noise(double length) { return std::abs(length) < least_side ? 0 : length; }

bool is_marker(const Object& object) {
  return object.outline == Outline::text || has_no_extent(object);
}

Vec2 turned(Vec2 vector, double degrees) {
  // Not the C library's, or peers that import one map could get different levels.
  auto [cosine, sine] = direction_of(radians(degrees));
  if (std::fmod(degrees, 90) == 0) {
    cosine = std::round(cosine);
    sine = std::round(sine);
  }
  return {vector.x * cosine - vector.y * sine, vector.x * sine + vector.y * cosine};
}

double radians(double degrees) { return std::fmod(degrees, 360) / 180 * std::numbers::pi; }

}  // namespace foretick::io::tiled

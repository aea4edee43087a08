#include "geometry/convex.hpp"

#include "geometry/outline.hpp"
#include "geometry/pixel_pieces.hpp"

namespace foretick::detail {

Convex::Convex(const Geometry& geometry, std::uint32_t piece, const Pose& pose) {
  using Form = Geometry::Form;
  const Vec2 size = geometry.size_;
  corners[0] = {pose.position, {}};

  switch (geometry.form_) {
    case Form::circle:
    case Form::radial:
      radius = geometry.measures().reach;
      break;
    case Form::box:
      set_box(pose, 0.5 * size);
      break;
    case Form::ellipse:
      kind = Kind::ellipse;
      axes = {rotate(pose.rotation, {size.x / 2, 0}), rotate(pose.rotation, {0, size.y / 2})};
      break;
    case Form::half_plane:
      kind = Kind::half_plane;
      corners[0].normal = geometry.plane_normal();
      break;
    case Form::one_piece:
    case Form::many_pieces:
      set_piece(pose, geometry.outline()->tree.pieces()[piece]);
      break;
    case Form::mask:
      set_pixels(pose, *geometry.pixels(), piece);
      break;
  }
}

void Convex::set_box(const Pose& pose, Vec2 half_size) {
  const Vec2 x{pose.rotation.cos, pose.rotation.sin};
  const Vec2 y = perpendicular(x);
  const Vec2 rising = half_size.x * x + half_size.y * y;
  const Vec2 falling = half_size.x * x - half_size.y * y;

  count = 4;
  corners[0] = {pose.position - rising, -y};
  corners[1] = {pose.position + falling, x};
  corners[2] = {pose.position + rising, y};
  corners[3] = {pose.position - falling, -x};
}

void Convex::set_pixels(const Pose& pose, const PixelGrid& grid, std::uint32_t piece) {
  const Aabb box = grid.box_of(pixels_of(grid.tree(), piece));
  const Vec2 x{pose.rotation.cos, pose.rotation.sin};
  const Vec2 y = perpendicular(x);

  count = 4;
  number = piece;
  corners[0] = {to_world(pose, box.min), -y};
  corners[1] = {to_world(pose, Vec2{box.max.x, box.min.y}), x};
  corners[2] = {to_world(pose, box.max), y};
  corners[3] = {to_world(pose, Vec2{box.min.x, box.max.y}), -x};
}

void Convex::set_piece(const Pose& pose, const Piece& piece) {
  count = static_cast<std::uint32_t>(piece.corners.size());
  number = piece.number;
  radius = piece.radius;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Corner& corner = piece.corners[i];
    corners[i] = {to_world(pose, corner.point), rotate(pose.rotation, corner.normal)};
  }

  if (piece.is_ellipse) {
    kind = Kind::ellipse;
    axes = {rotate(pose.rotation, piece.axes.first), rotate(pose.rotation, piece.axes.second)};
  }
}

double extent_along(const Convex& piece, Vec2 direction) {
  switch (piece.kind) {
    case Convex::Kind::hull:
      return corner_extent(piece, direction) + piece.radius * length(direction);
    case Convex::Kind::ellipse:
      return corner_extent(piece, direction) + extent_along(piece.axes, direction);
    default:
      const Vec2 normal = piece.corners[0].normal;
      const bool is_bounded = cross(normal, direction) == 0 && dot(normal, direction) >= 0;
      return is_bounded ? corner_extent(piece, direction) : infinity;
  }
}

double extent_along(const Placed& shape, std::uint32_t piece, Vec2 direction) {
  return extent_along(Convex(*shape.geometry, piece, shape.pose), direction);
}

}  // namespace foretick::detail

#include "geometry/piece.hpp"

#include "geometry/boxes.hpp"

namespace foretick::detail {

Piece hull_piece(std::span<const Vec2> points, double radius) {
  Piece piece{.radius = radius};
  piece.corners.reserve(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 face = points[(i + 1) % points.size()] - points[i];
    const Vec2 normal = points.size() > 1 ? -perpendicular(face) / length(face) : Vec2{};
    piece.corners.push_back({points[i], normal});
  }
  return piece;
}

Piece ellipse_piece(double width, double height) {
  return {.corners = {Corner{}}, .is_ellipse = true, .axes = {{width / 2, 0}, {0, height / 2}}};
}

void move_piece(Piece& piece, const Pose& pose) {
  for (Corner& corner : piece.corners) {
    corner = {to_world(pose, corner.point), rotate(pose.rotation, corner.normal)};
  }
  piece.axes = {rotate(pose.rotation, piece.axes.first), rotate(pose.rotation, piece.axes.second)};
}

Aabb bounds_of(const Piece& piece, Rotation turn) {
  if (piece.is_ellipse) {
    return box_around(rotate(turn, piece.corners[0].point),
                      {extent_along(piece.axes, unrotate(turn, {1, 0})),
                       extent_along(piece.axes, unrotate(turn, {0, 1}))});
  }

  Aabb box;
  for (const Corner& corner : piece.corners) {
    const Vec2 point = rotate(turn, corner.point);
    box = merged(box, {point, point});
  }
  return inflated(box, piece.radius);
}

}  // namespace foretick::detail

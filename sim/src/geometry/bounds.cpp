#include "geometry/boxes.hpp"
#include "geometry/convex.hpp"
#include "geometry/outline.hpp"

namespace foretick::detail {
namespace {

/// A shape with more pieces than this is bounded by turning its own box, in constant time.
constexpr std::size_t most_pieces_to_visit = 16;

/// Contains a turned shape whose origin stays put.
Aabb turned_bounds(const Geometry& geometry, Rotation turn) {
  if (const Vec2* size = geometry.box_size()) {
    return box_around({}, turned_half_size(turn, 0.5 * *size));
  }
  const Outline* outline = geometry.outline();
  if (outline == nullptr) {
    const Convex piece(geometry, 0, {{}, turn});
    if (piece.kind == Convex::Kind::ellipse) {
      return box_around({}, {extent_along(piece.axes, {1, 0}), extent_along(piece.axes, {0, 1})});
    }
    return box_around({}, turned_half_size(turn, geometry.local_bounds().max));
  }

  if (outline->pixels || outline->tree.pieces().size() > most_pieces_to_visit) {
    return to_world({{}, turn}, geometry.local_bounds());
  }
  Aabb box;
  for (const Piece& piece : outline->tree.pieces()) {
    box = merged(box, bounds_of(piece, turn));
  }
  return box;
}

Aabb intersection(const Aabb& a, const Aabb& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

/// Contains the shape as it turns during `span`, relative to where its origin starts.
Aabb turning_bounds(const Moving& shape, Rotation start, Interval span) {
  const Aabb box = turned_bounds(*shape.geometry, start);
  if (!turns(shape.segment)) {
    return box;
  }

  const Measures& measures = shape.geometry->measures();
  const Aabb circle =
      box_around(rotate(start, measures.centroid), {measures.reach, measures.reach});
  return intersection(circle, inflated(box, measures.reach * swing_of(shape.segment, span)));
}

}  // namespace

Aabb bounds_of(const Placed& shape) {
  const Measures& measures = shape.geometry->measures();
  if (measures.is_disc || shape.geometry->is_half_plane()) {
    return box_around(shape.pose.position, {measures.reach, measures.reach});
  }
  return shifted(turned_bounds(*shape.geometry, shape.pose.rotation), shape.pose.position);
}

Aabb smallest_bounds(const Placed& shape) {
  if (shape.geometry->outline() == nullptr) {
    return bounds_of(shape);
  }
  Aabb box;
  shape.geometry->for_each_piece(everywhere, [&](std::uint32_t number, const Aabb& /*own*/) {
    const Convex piece(*shape.geometry, number, {{}, shape.pose.rotation});
    box = merged(box, {{-extent_along(piece, {-1, 0}), -extent_along(piece, {0, -1})},
                       {extent_along(piece, {1, 0}), extent_along(piece, {0, 1})}});
  });
  const bool is_blank_mask = box.min.x > box.max.x;
  return shifted(is_blank_mask ? Aabb{{}, {}} : box, shape.pose.position);
}

Aabb swept_bounds(const Moving& shape, Interval span) {
  const Segment& segment = shape.segment;
  const Measures& measures = shape.geometry->measures();
  const Aabb path =
      path_bounds(velocity_at(segment, span.from), segment.acceleration, span.to - span.from);

  if (measures.is_disc || shape.geometry->is_half_plane()) {
    const Vec2 start = segment.pose.position + travel_at(segment, span.from);
    return padded(shifted(inflated(path, measures.reach), start));
  }
  const Pose start = pose_at(segment, measures.centroid, span.from);
  const Aabb relative = dragged(turning_bounds(shape, start.rotation, span), path);
  return padded(shifted(relative, start.position));
}

}  // namespace foretick::detail

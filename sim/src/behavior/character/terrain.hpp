#pragma once

// Where obstacles are, and which of their pieces are near a place.

#include "behavior/character/figure.hpp"
#include "geometry/boxes.hpp"
#include "narrowphase/separation.hpp"

namespace foretick::detail::walking {

inline bool moves(const Obstacle& obstacle) {
  const Segment& segment = obstacle.shape.segment;
  return segment.velocity != Vec2{} || segment.acceleration != Vec2{} || turns(segment);
}

inline Pose pose_of(const Obstacle& obstacle, double time) {
  return pose_at(obstacle.shape.segment, obstacle.shape.geometry->measures().centroid, time);
}

inline Vec2 pivot_of(const Obstacle& obstacle, double time) {
  return to_world(pose_of(obstacle, time), obstacle.shape.geometry->measures().centroid);
}

/// The velocity of the part of an obstacle that is at `point`.
inline Vec2 velocity_of(const Obstacle& obstacle, Vec2 point, double time) {
  const Segment& segment = obstacle.shape.segment;
  return velocity_at(segment, time) +
         spin_at(segment, time) * perpendicular(point - pivot_of(obstacle, time));
}

/// Visits the pieces of a shape that may be in `region`, which is given outside its frame.
template <class Visit>
void for_each_piece_in(const Placed& shape, const Aabb& region, const Visit& visit) {
  shape.geometry->for_each_piece(to_world(to_local(shape.pose, Pose{}), region),
                                 [&](std::uint32_t piece, const Aabb& /*box*/) { visit(piece); });
}

/// Visits the character's own pieces. Only a polygon with very many corners has more than one.
template <class Visit>
void for_each_own_piece(const Figure& figure, const Visit& visit) {
  if (figure.geometry->is_one_piece()) {
    visit(std::uint32_t{0});
    return;
  }
  figure.geometry->for_each_piece(everywhere,
                                  [&](std::uint32_t piece, const Aabb& /*box*/) { visit(piece); });
}

/// Whether some piece that passes `test` is within `margin` of the line from `from` to `to`.
template <class Test>
bool any_piece_near(const Placed& shape, Vec2 from, Vec2 to, double margin, const Test& test) {
  Convex probe(from);
  if (from != to) {
    const Vec2 normal = perpendicular(from - to) / length(from - to);
    probe.count = 2;
    probe.corners[0] = {from, normal};
    probe.corners[1] = {to, -normal};
  }

  bool found = false;
  const Aabb region = inflated(merged({from, from}, {to, to}), margin);
  for_each_piece_in(shape, region, [&](std::uint32_t number) {
    if (!found) {
      const Convex piece(*shape.geometry, number, shape.pose);
      found = separation_of(probe, piece).distance <= margin && test(piece);
    }
  });
  return found;
}

inline bool is_crossed(const Placed& shape, Vec2 from, Vec2 to) {
  return any_piece_near(shape, from, to, 0, [](const Convex& /*piece*/) { return true; });
}

/// The pieces of a chain have none.
inline bool has_area(const Convex& piece) { return piece.count != 2 || piece.radius > 0; }

inline bool is_solid_at(const Placed& shape, Vec2 point, double margin) {
  return any_piece_near(shape, point, point, margin, has_area);
}

}  // namespace foretick::detail::walking

#include "narrowphase/advancement.hpp"
#include "narrowphase/contact_points.hpp"
#include "query/arguments.hpp"
#include "query/course.hpp"
#include "query/hit_order.hpp"
#include "query/queries.hpp"

namespace foretick::detail {
namespace {

/// The cast as a sweep at unit speed, so that times are distances.
Sweep sweep_of(const Course& course, const Placed& cast, const Placed& other) {
  return {{&cast.geometry->covered_for(*other.geometry),
           {.pose = cast.pose, .velocity = course.direction}},
          {&other.geometry->covered_for(*cast.geometry), {.pose = other.pose}},
          {0, course.length},
          tolerance_between(cast, other)};
}

/// Overlap decides whether two pieces hit. The distance is that at which they only touch, so that
/// a shape which is moved so far can then be cast along the surface.
std::optional<QueryHit> piece_hit(const Course& course, const PairMotion& motion, PiecePair pieces,
                                  EntityId id) {
  const Standing start(motion, pieces, 0);
  const auto overlapping =
      time_of_approach(motion, pieces, start, -motion.tolerance, course.length);
  if (!overlapping) {
    return std::nullopt;
  }

  const Standing then(motion, pieces, *overlapping);
  const Manifold manifold = manifold_of(then.a, then.b, then.separation, motion.tolerance);
  const Vec2 point = 0.5 * (manifold.points[0].point + manifold.points[manifold.count - 1].point);
  const auto touching = time_of_approach(motion, pieces, start, 0, *overlapping);
  return QueryHit{id, touching.value_or(*overlapping), course.at(*overlapping) + point,
                  -manifold.normal};
}

/// Tries the pairs of pieces that come close along one stretch.
void cast_along(const Course& course, const Stretch& stretch, Sweep sweep, EntityId id,
                std::optional<QueryHit>& first) {
  const PairMotion whole(sweep);
  sweep.span = stretch.distances;
  if (!bounding_circles_meet(sweep)) {
    return;
  }

  for_each_swept_pair(PairMotion(sweep), [&](PiecePair pieces) {
    if (const auto hit = piece_hit(course, whole, pieces, id)) {
      keep_first(first, *hit);
    }
  });
}

}  // namespace

std::optional<QueryHit> first_shape_hit(const Scope& scope, const ShapeCast& cast) {
  const Geometry geometry = checked_geometry(cast.shape);
  const Course course(cast.from, cast.to);
  const Placed shape{&geometry, {cast.from, checked_rotation(cast.angle)}};

  // The body is padded to reach whatever it comes close enough to touch.
  const Aabb body =
      inflated(bounds_of({&geometry, {{}, shape.pose.rotation}}), tolerance_between(shape, shape));
  scope.check_laps("shape", body);

  std::optional<QueryHit> first;
  walk(scope, course, body, first, [&](const Stretch& stretch, EntityId id, const Placed& other) {
    cast_along(course, stretch, sweep_of(course, shape, other), id, first);
  });
  return first;
}

}  // namespace foretick::detail

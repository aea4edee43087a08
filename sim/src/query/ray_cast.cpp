#include "geometry/boxes.hpp"
#include "narrowphase/ray.hpp"
#include "query/course.hpp"
#include "query/hit_order.hpp"
#include "query/proximity.hpp"
#include "query/queries.hpp"

namespace foretick::detail {
namespace {

constexpr Aabb origin{{}, {}};

/// Where the ray first touches those pieces of an entity that are near one stretch of it.
std::optional<QueryHit> ray_hit(const Course& ray, const Stretch& stretch, EntityId id,
                                const Placed& shape) {
  const Pose pose{shape.pose.position - ray.from, shape.pose.rotation};
  const Measures& measures = shape.geometry->measures();
  const Vec2 center = to_world(pose, measures.centroid);
  const double reach = measures.reach + 4 * rounding_between(ray.from, shape);
  if (std::abs(cross(ray.direction, center)) > reach) {
    return std::nullopt;
  }

  const bool may_start_inside = length_squared(center) <= reach * reach;
  std::optional<QueryHit> first;
  for_each_piece_in(shape, stretch.box, [&](std::uint32_t piece) {
    if (may_start_inside && closest_point(ray.from, id, shape, piece).distance == 0) {
      keep_first(first, {.id = id, .point = ray.from});
      return;
    }
    const auto entry = ray_entry(ray.direction, Convex(*shape.geometry, piece, pose));
    if (entry && entry->distance <= ray.length) {
      keep_first(first, {id, entry->distance, ray.at(entry->distance), entry->normal});
    }
  });
  return first;
}

}  // namespace

std::optional<QueryHit> first_ray_hit(const Scope& scope, const Ray& ray) {
  const Course course(ray.from, ray.to);
  std::optional<QueryHit> first;
  walk(scope, course, origin, first, [&](const Stretch& stretch, EntityId id, const Placed& shape) {
    if (const auto hit = ray_hit(course, stretch, id, shape)) {
      keep_first(first, *hit);
    }
  });
  return first;
}

std::vector<QueryHit> all_ray_hits(const Scope& scope, const Ray& ray) {
  const Course course(ray.from, ray.to);
  std::vector<QueryHit> hits;
  walk(scope, course, origin, {}, [&](const Stretch& stretch, EntityId id, const Placed& shape) {
    if (const auto hit = ray_hit(course, stretch, id, shape)) {
      hits.push_back(*hit);
    }
  });
  sort_hits(hits);
  return hits;
}

}  // namespace foretick::detail

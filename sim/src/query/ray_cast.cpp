#include "geometry/boxes.hpp"
#include "geometry/pixel_pieces.hpp"
#include "narrowphase/ray.hpp"
#include "query/course.hpp"
#include "query/hit_order.hpp"
#include "query/proximity.hpp"
#include "query/queries.hpp"

namespace foretick::detail {
namespace {

constexpr Aabb ray_start{{}, {}};

/// In a shape's frame, all that may touch one stretch of the ray.
Region region_of(const Course& ray, const Stretch& stretch, const Placed& shape) {
  const Vec2 across = unrotate(shape.pose.rotation, perpendicular(ray.direction));
  const double middle = dot(across, to_local(shape.pose, ray.from));
  const double rounding = 16 * rounding_between(ray.from, shape);
  return {seen_by(shape, stretch.box), across, {middle - rounding, middle + rounding}};
}

/// A ray that meets a mask at the end of an inner edge may enter a piece by the face that its
/// neighbour hides. The outline there is the other face of that corner.
Vec2 outer_normal(const Course& ray, const RayEntry& entry, const Placed& shape,
                  std::uint32_t piece) {
  const PixelGrid* grid = shape.geometry->pixels();
  const Vec2 other = perpendicular(entry.normal);
  const double facing = dot(other, ray.direction);
  if (grid == nullptr || facing == 0) {
    return entry.normal;
  }

  const PixelBox box = pixels_of(grid->tree(), piece);
  const Vec2 place = grid->to_pixels(to_local(shape.pose, ray.at(entry.distance)));
  const Vec2 beyond = Vec2{std::clamp(place.x, box.left + 0.5, box.right - 0.5),
                           std::clamp(place.y, box.top + 0.5, box.bottom - 0.5)} +
                      unrotate(shape.pose.rotation, entry.normal);
  if (!grid->tree().is_solid(static_cast<int>(std::floor(beyond.x)),
                             static_cast<int>(std::floor(beyond.y)))) {
    return entry.normal;
  }
  return facing < 0 ? other : -other;
}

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
  const Region region = region_of(ray, stretch, shape);
  shape.geometry->for_each_piece(region, [&](std::uint32_t piece, const Aabb& /*box*/) {
    if (may_start_inside && closest_point(ray.from, id, shape, piece).distance == 0) {
      keep_first(first, {.id = id, .point = ray.from});
      return;
    }
    const auto entry = ray_entry(ray.direction, Convex(*shape.geometry, piece, pose));
    if (entry && entry->distance <= ray.length) {
      const Vec2 normal = outer_normal(ray, *entry, shape, piece);
      keep_first(first, {id, entry->distance, ray.at(entry->distance), normal});
    }
  });
  return first;
}

}  // namespace

std::optional<QueryHit> first_ray_hit(const Scope& scope, const Ray& ray) {
  const Course course(ray.from, ray.to);
  std::optional<QueryHit> first;
  walk(scope, course, ray_start, first,
       [&](const Stretch& stretch, EntityId id, const Placed& shape) {
         if (const auto hit = ray_hit(course, stretch, id, shape)) {
           keep_first(first, *hit);
         }
       });
  return first;
}

std::vector<QueryHit> all_ray_hits(const Scope& scope, const Ray& ray) {
  const Course course(ray.from, ray.to);
  std::vector<QueryHit> hits;
  walk(scope, course, ray_start, {}, [&](const Stretch& stretch, EntityId id, const Placed& shape) {
    if (const auto hit = ray_hit(course, stretch, id, shape)) {
      hits.push_back(*hit);
    }
  });
  sort_hits(hits);
  return hits;
}

}  // namespace foretick::detail

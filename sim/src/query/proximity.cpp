#include "query/proximity.hpp"

#include "geometry/boxes.hpp"
#include "math/sort.hpp"
#include "narrowphase/manifold.hpp"
#include "narrowphase/separation.hpp"
#include "query/arguments.hpp"
#include "query/hit_order.hpp"
#include "query/queries.hpp"

namespace foretick::detail {
namespace {

// One proxy entity inflates the mean spacing, so a search starts far below it, and leaps for as
// long as it meets nothing new.
constexpr double leap = 8;
constexpr double first_share_of_spacing = 1 / (leap * leap * leap * leap * leap * leap);

/// Appends each image's closest point, if it is within `radius`. Returns what `Scope::visit` does.
std::size_t find_within(const Scope& scope, Vec2 point, double radius,
                        std::vector<QueryHit>& hits) {
  const Aabb box = box_around(point, {radius, radius});
  return scope.visit(box, [&](EntityId id, const Placed& shape) {
    if (const auto closest = closest_within(point, radius, id, shape)) {
      hits.push_back(*closest);
    }
  });
}

double distance_to(const Aabb& box, Vec2 point) {
  return length({std::max({box.min.x - point.x, point.x - box.max.x, 0.0}),
                 std::max({box.min.y - point.y, point.y - box.max.y, 0.0})});
}

}  // namespace

QueryHit closest_point(Vec2 point, EntityId id, const Placed& shape, std::uint32_t piece) {
  const Convex solid(*shape.geometry, piece, {shape.pose.position - point, shape.pose.rotation});
  const Separation separation = separation_of(solid, Convex(Vec2{}));
  if (separation.distance <= rounding_between(point, shape)) {
    return {.id = id, .point = point};
  }
  return {id, separation.distance, point - separation.distance * separation.normal,
          separation.normal};
}

std::optional<QueryHit> closest_within(Vec2 point, double radius, EntityId id,
                                       const Placed& shape) {
  // A search among many pieces widens by steps, so that it sees few beyond the closest.
  const Geometry& geometry = *shape.geometry;
  const bool is_direct = geometry.is_one_piece() || radius == 0;
  const double outside = is_direct ? radius : distance_to(bounds_of(shape), point);
  for (double step = 4 * geometry.measures().thickness;; step *= 2) {
    const double reach = std::min(outside + step, radius);
    std::optional<QueryHit> closest;
    for_each_piece_in(shape, box_around(point, {reach, reach}), [&](std::uint32_t piece) {
      keep_first(closest, closest_point(point, id, shape, piece));
    });

    if (closest && closest->distance <= reach) {
      return closest;
    }
    if (reach == radius) {
      return std::nullopt;
    }
  }
}

std::vector<EntityId> entities_at(const Scope& scope, const Vec2& point) {
  check_point("point", point);

  std::vector<QueryHit> hits;
  find_within(scope, point, 0, hits);
  std::vector<EntityId> ids(hits.size());
  std::ranges::transform(hits, ids.begin(), &QueryHit::id);
  sort_and_unique(ids);
  return ids;
}

std::vector<EntityId> entities_in(const Scope& scope, const PlacedShape& shape) {
  const Geometry geometry = checked_geometry(shape.shape);
  check_point("position", shape.position);
  const Placed probe{&geometry, {shape.position, checked_rotation(shape.angle)}};
  const Aabb box = bounds_of(probe);
  scope.check_laps("shape", box);

  std::vector<EntityId> ids;
  scope.visit(box, [&](EntityId id, const Placed& other) {
    const bool is_known = !ids.empty() && ids.back() == id;
    if (!is_known && overlap(probe, other, tolerance_between(probe, other))) {
      ids.push_back(id);
    }
  });
  sort_and_unique(ids);
  return ids;
}

std::vector<QueryHit> nearest_entities(const Scope& scope, const Nearest& search) {
  check_point("point", search.point);
  check_range("max_distance", search.max_distance, 0, infinity);
  std::vector<QueryHit> hits;
  if (scope.is_empty() || search.count == 0) {
    return hits;
  }

  const double limit = std::min(search.max_distance, scope.furthest_from(search.point));
  const double outside = distance_to(scope.bounds(), search.point);
  const double spacing = scope.spacing();
  std::size_t seen_before = 0;
  for (double step = spacing * first_share_of_spacing;;) {
    const double radius = std::min(outside + step, limit);
    hits.clear();
    const std::size_t seen = find_within(scope, search.point, radius, hits);
    sort_hits(hits);
    if (hits.size() >= search.count || radius == limit) {
      hits.resize(std::min(hits.size(), search.count));
      return hits;
    }

    constexpr std::size_t few = 4;
    step *= step < spacing / 2 && seen <= seen_before + few ? leap : 2;
    seen_before = seen;
  }
}

}  // namespace foretick::detail

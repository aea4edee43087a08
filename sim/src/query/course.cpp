#include "query/course.hpp"

#include "geometry/boxes.hpp"
#include "narrowphase/separation.hpp"
#include "query/arguments.hpp"

namespace foretick::detail {
namespace {

/// A slanting stretch has a box that grows with the square of its length, so it stops growing when
/// it meets more entities than the first of these, and shrinks at the second.
constexpr std::size_t sparse = 8;
constexpr std::size_t crowded = 32;

/// The part of `distances` over which `start + distance * rate` is from `low` to `high`.
Interval clipped(Interval distances, double start, double rate, double low, double high) {
  if (rate == 0) {
    return low <= start && start <= high ? distances : Interval{infinity, -infinity};
  }
  const double at_low = (low - start) / rate;
  const double at_high = (high - start) / rate;
  return {std::max(distances.from, std::min(at_low, at_high)),
          std::min(distances.to, std::max(at_low, at_high))};
}

/// The part of the course that is within `box`.
Interval part_within(const Course& course, const Aabb& box) {
  const Interval columns =
      clipped({0, course.length}, course.from.x, course.direction.x, box.min.x, box.max.x);
  return clipped(columns, course.from.y, course.direction.y, box.min.y, box.max.y);
}

/// Contains `body` from one distance along the course to another.
Aabb box_along(const Course& course, Interval distances, const Aabb& body) {
  const Vec2 from = course.at(distances.from);
  const Vec2 to = course.at(distances.to);
  return dragged(body, merged({from, from}, {to, to}));
}

}  // namespace

Course::Course(Vec2 start, Vec2 end) : from(start) {
  check_point("from", start);
  check_point("to", end);
  const Separation ends = disc_separation(end - start, 0);
  direction = ends.normal;
  length = ends.distance;
}

void walk(const Scope& scope, const Course& course, const Aabb& body,
          const std::optional<QueryHit>& first,
          FunctionRef<void(const Stretch&, EntityId, const Placed&)> visitor) {
  scope.check_laps("to", box_along(course, {0, course.length}, {{}, {}}));
  if (scope.is_empty()) {
    return;
  }

  const double rounding = 16 * epsilon * (taxicab_length(course.from) + course.length);
  const Aabb loose = inflated(body, rounding);
  const Interval whole = part_within(course, dragged(scope.bounds(), {-loose.max, -loose.min}));
  const double shortest = std::max(std::min(2 * scope.spacing(), (whole.to - whole.from) / 8),
                                   reach_of(loose, center_of(loose)));

  double step = shortest;
  for (double from = whole.from; from <= whole.to;) {
    const Interval distances{from, std::min(from + step, whole.to)};
    const Stretch stretch{distances, box_along(course, distances, loose)};
    const std::size_t seen = scope.visit(
        stretch.box, [&](EntityId id, const Placed& shape) { visitor(stretch, id, shape); });
    if (distances.to == whole.to || (first && first->distance < distances.to)) {
      return;
    }

    from = distances.to;
    if (seen <= sparse) {
      step = std::min(2 * step, scope.longest_step());
    } else if (seen > crowded) {
      step /= 2;
    }
    step = std::max(step, shortest);
  }
}

}  // namespace foretick::detail

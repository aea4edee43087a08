#include "query/scope.hpp"

#include <algorithm>

#include "geometry/boxes.hpp"
#include "math/range_check.hpp"
#include "state/parts.hpp"

namespace foretick::detail {
namespace {

constexpr double tolerance_share = 1e-9;

/// Counts of periods, along one axis.
struct Laps {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

/// The whole numbers of periods from `least` to `most`. The count is capped for the sake of an
/// entity that is itself many periods wide.
Laps laps_between(double least, double most, double period) {
  constexpr double largest = 0x1p62;
  const double middle = std::clamp((least + most) / (2 * period), -largest, largest);
  const double half = std::clamp((most - least) / (2 * period), 0.0, most_laps);
  return {static_cast<std::int64_t>(std::ceil(middle - half)),
          static_cast<std::int64_t>(std::floor(middle + half))};
}

/// Grown by more than what shifting it by whole periods can round away.
Aabb loosened(const Aabb& box, Vec2 period) {
  const double size = taxicab_length(box.min) + taxicab_length(box.max) + taxicab_length(period);
  return inflated(box, 16 * epsilon * size);
}

}  // namespace

Scope::Scope(const SpaceSource& source, const QueryFilter& filter)
    : source_(source), filter_(filter) {
  if (const auto& bounds = source.settings().bounds; bounds && bounds->edge == Edge::wrap) {
    period_ = bounds->max - bounds->min;
  }
}

std::size_t Scope::visit(const Aabb& box,
                         FunctionRef<void(EntityId, const Placed&)> visitor) const {
  const Aabb loose = loosened(box, period_.value_or(Vec2{}));
  std::size_t seen = 0;
  source_.visit(period_ ? wrapped(loose) : loose, [&](const Occupant& occupant) {
    ++seen;
    if (occupant.parts != nullptr) [[unlikely]] {
      visit_parts(occupant, loose, visitor);
    } else if (admits(occupant)) {
      visit_images(occupant, loose, visitor);
    }
  });
  return seen;
}

Aabb Scope::bounds() const { return period_ ? everywhere : loosened(source_.bounds(), {}); }

double Scope::furthest_from(Vec2 point) const {
  return period_ ? length(*period_) : 2 * reach_of(source_.bounds(), point);
}

double Scope::spacing() const {
  const Aabb box = loosened(source_.bounds(), {});
  const Vec2 size = period_.value_or(box.max - box.min);
  const auto count = static_cast<double>(source_.size());
  return std::max(std::sqrt(size.x * size.y / count), std::max(size.x, size.y) / count);
}

double Scope::longest_step() const {
  const Vec2 period = period_.value_or(Vec2{infinity, infinity});
  return std::max(period.x, period.y);
}

void Scope::check_laps(const char* field, const Aabb& box) const {
  const Vec2 size = box.max - box.min;
  if (period_ && (size.x > most_laps * period_->x || size.y > most_laps * period_->y)) {
    throw Error(ErrorCode::invalid_argument, field,
                "reaches round the wrapping bounds more than " + to_text(most_laps) + " times");
  }
}

bool Scope::admits(const Occupant& occupant) const {
  const auto& layers = filter_.layers;
  return occupant.id != filter_.ignore && (filter_.sensors || !occupant.sensor) &&
         (filter_.non_collidable || occupant.collidable) &&
         (!layers || std::ranges::find(*layers, *occupant.layer) != layers->end());
}

/// A box about a point within the bounds, and no larger than they are, that covers the same places.
Aabb Scope::wrapped(const Aabb& box) const {
  const Bounds& bounds = *source_.settings().bounds;
  const Vec2 beyond = center_of(box) - bounds.min;
  const Aabb near = shifted(box, {-std::floor(beyond.x / period_->x) * period_->x,
                                  -std::floor(beyond.y / period_->y) * period_->y});

  const bool all_x = box.max.x - box.min.x >= period_->x;
  const bool all_y = box.max.y - box.min.y >= period_->y;
  return {{all_x ? bounds.min.x : near.min.x, all_y ? bounds.min.y : near.min.y},
          {all_x ? bounds.max.x : near.max.x, all_y ? bounds.max.y : near.max.y}};
}

void Scope::visit_parts(const Occupant& occupant, const Aabb& box,
                        FunctionRef<void(EntityId, const Placed&)> visitor) const {
  const auto is_admitted = [&](const Profile& group) {
    return admits(
        {occupant.id, {}, &group.layer_name, occupant.sensor || group.sensor, occupant.collidable});
  };
  occupant.parts->for_each_geometry(is_admitted, [&](const Geometry& geometry) {
    visit_images({occupant.id, {&geometry, occupant.shape.pose}}, box, visitor);
  });
}

void Scope::visit_images(const Occupant& occupant, const Aabb& box,
                         FunctionRef<void(EntityId, const Placed&)> visitor) const {
  if (!period_) {
    visitor(occupant.id, occupant.shape);
    return;
  }

  const Aabb own = padded(bounds_of(occupant.shape));
  const Laps columns = laps_between(box.min.x - own.max.x, box.max.x - own.min.x, period_->x);
  const Laps rows = laps_between(box.min.y - own.max.y, box.max.y - own.min.y, period_->y);

  for (std::int64_t row = rows.first; row <= rows.last; ++row) {
    for (std::int64_t column = columns.first; column <= columns.last; ++column) {
      Placed image = occupant.shape;
      image.pose.position +=
          {static_cast<double>(column) * period_->x, static_cast<double>(row) * period_->y};
      visitor(occupant.id, image);
    }
  }
}

double rounding_between(Vec2 point, const Placed& shape) {
  const Measures& measures = shape.geometry->measures();
  return 4 * epsilon *
         (taxicab_length(point) + taxicab_length(shape.pose.position) +
          taxicab_length(measures.centroid) + measures.reach);
}

double tolerance_between(const Placed& a, const Placed& b) {
  const double thickness =
      std::min(a.geometry->measures().thickness, b.geometry->measures().thickness);
  return tolerance_share * thickness + rounding_between({}, a) + rounding_between({}, b);
}

Aabb seen_by(const Placed& shape, const Aabb& box) {
  const Vec2 half_size = turned_half_size(shape.pose.rotation, 0.5 * (box.max - box.min));
  return inflated(box_around(to_local(shape.pose, center_of(box)), half_size),
                  4 * rounding_between(box.max, shape));
}

void for_each_piece_in(const Placed& shape, const Aabb& box,
                       FunctionRef<void(std::uint32_t)> visit) {
  shape.geometry->for_each_piece(seen_by(shape, box),
                                 [&](std::uint32_t piece, const Aabb& /*box*/) { visit(piece); });
}

}  // namespace foretick::detail

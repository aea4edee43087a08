#pragma once

#include "query/scope.hpp"

namespace foretick::detail {

/// The straight way that a ray or a shape is cast along.
struct Course {
  /// Throws Error{invalid_argument} if an end is out of range.
  Course(Vec2 start, Vec2 end);

  [[nodiscard]] Vec2 at(double distance) const { return from + distance * direction; }

  Vec2 from;
  Vec2 direction;  ///< Unit, even for a course of no length.
  double length = 0;
};

/// A part of a course.
struct Stretch {
  Interval distances{};
  Aabb box{};  ///< Contains what is cast, all along the stretch.
};

/// Walks a course in stretches that grow wherever there is little to see, and visits what may lie
/// on each. `body` bounds what is cast, about its origin. The walk ends once it is past `first`,
/// which the visitor may set. The stretches depend on far entities, so no hit may depend on them.
void walk(const Scope& scope, const Course& course, const Aabb& body,
          const std::optional<QueryHit>& first,
          FunctionRef<void(const Stretch&, EntityId, const Placed&)> visitor);

}  // namespace foretick::detail

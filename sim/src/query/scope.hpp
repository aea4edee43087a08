#pragma once

#include <optional>

#include "query/space_source.hpp"

namespace foretick::detail {

/// How many times a query may reach round wrapping bounds, along either axis.
inline constexpr double most_laps = 100;

/// The entities that a query sees: those that pass its filter, laid out on an endless plane on
/// which wrapping bounds repeat.
class Scope {
 public:
  Scope(const SpaceSource& source, const QueryFilter& filter);

  /// Visits, in no set order and possibly more than once, each image of an entity that may overlap
  /// `box`. Returns how many entities it had to look at, those that the filter hides included.
  std::size_t visit(const Aabb& box, FunctionRef<void(EntityId, const Placed&)> visitor) const;

  [[nodiscard]] bool is_empty() const { return source_.size() == 0; }

  /// Contains every image.
  [[nodiscard]] Aabb bounds() const;

  /// Every entity has an image within this distance of `point`.
  [[nodiscard]] double furthest_from(Vec2 point) const;

  /// How far apart the entities would be if they were evenly spread. It only sizes searches.
  [[nodiscard]] double spacing() const;

  /// The longest stretch worth searching at once: a longer one would meet many images of
  /// everything.
  [[nodiscard]] double longest_step() const;

  /// Throws Error{invalid_argument} if `box` reaches round wrapping bounds too many times.
  void check_laps(const char* field, const Aabb& box) const;

 private:
  [[nodiscard]] bool admits(const Occupant& occupant) const;
  [[nodiscard]] Aabb wrapped(const Aabb& box) const;
  void visit_parts(const Occupant& occupant, const Aabb& box,
                   FunctionRef<void(EntityId, const Placed&)> visitor) const;
  void visit_images(const Occupant& occupant, const Aabb& box,
                    FunctionRef<void(EntityId, const Placed&)> visitor) const;

  const SpaceSource& source_;
  const QueryFilter& filter_;
  std::optional<Vec2> period_;  ///< The size of the bounds, if they wrap.
};

/// More than the rounding error of the distance from `point` to a shape.
[[nodiscard]] double rounding_between(Vec2 point, const Placed& shape);

/// The depth that counts as mere touching.
[[nodiscard]] double tolerance_between(const Placed& a, const Placed& b);

/// Contains `box` as a shape sees it from its own frame.
[[nodiscard]] Aabb seen_by(const Placed& shape, const Aabb& box);

/// Visits the pieces of a shape that may overlap `box`.
void for_each_piece_in(const Placed& shape, const Aabb& box,
                       FunctionRef<void(std::uint32_t)> visit);

}  // namespace foretick::detail

#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "foretick/export.hpp"
#include "foretick/shape.hpp"
#include "foretick/types.hpp"

namespace foretick {

class Space;

namespace detail {
class SpaceSource;
Space make_space(std::shared_ptr<const SpaceSource> source);
}  // namespace detail

/// Which entities a query sees.
struct QueryFilter {
  std::optional<std::vector<std::string>> layers{};  ///< Default: all.
  EntityId ignore = 0;                               ///< Usually the entity that asks.
  bool sensors = false;                              ///< Whether sensors count.
  bool non_collidable = false;  ///< Whether entities that are not collidable count.
};

/// A shape that is no entity, put somewhere to ask what it meets.
struct PlacedShape {
  Shape shape{};
  Vec2 position{};
  double angle = 0;
};

struct Ray {
  Vec2 from{};
  Vec2 to{};
};

/// A shape that slides, without turning, until its origin is at `to`.
struct ShapeCast {
  Shape shape{};
  Vec2 from{};
  Vec2 to{};
  double angle = 0;
};

/// A search for the entities whose outlines are closest to a point.
struct Nearest {
  Vec2 point{};
  std::size_t count = 1;
  double max_distance = std::numeric_limits<double>::infinity();
};

/// An entity that a query found. Across the seam of wrapping bounds, `point` is as the query sees
/// it, and so may lie outside them.
struct QueryHit {
  EntityId id = 0;
  double distance = 0;  ///< Along the cast, or from the point. It is 0 from inside the entity.
  Vec2 point{};         ///< On the entity's outline, unless the query starts inside.
  Vec2 normal{};        ///< Unit, and out of the entity. Zero for a point or ray from inside.

  friend bool operator==(const QueryHit&, const QueryHit&) = default;
};

/// An unbroken stretch of one entity along a line of constant x.
struct SolidRun {
  EntityId id = 0;
  double top = 0;     ///< The least y, as in an image.
  double bottom = 0;  ///< The greatest y.

  friend bool operator==(const SolidRun&, const SolidRun&) = default;
};

/// Every entity at one instant, to ask questions of. It never changes, owns what it needs, is cheap
/// to copy, and may be used from many threads at once.
///
/// Hits are sorted by (distance, id) and ids in rising order, with each entity once. Queries reach
/// across the seam of wrapping bounds. A bad argument throws Error{invalid_argument}.
///
/// The `_each` forms answer a batch in parallel, in the order of the batch.
class FORETICK_API Space {
 public:
  // There is no move, so that no space is ever left empty.
  Space(const Space&) = default;
  Space& operator=(const Space&) = default;

  /// The entities that contain a point, or have it on their outline.
  [[nodiscard]] std::vector<EntityId> at(Vec2 point, const QueryFilter& filter = {}) const;

  /// For each entity that `at` finds, how far up and down from the point it stays solid.
  [[nodiscard]] std::vector<SolidRun> column_at(Vec2 point, const QueryFilter& filter = {}) const;

  /// The entities that overlap a shape. Exact touching is no overlap.
  [[nodiscard]] std::vector<EntityId> overlapping(const PlacedShape& shape,
                                                  const QueryFilter& filter = {}) const;

  [[nodiscard]] std::vector<QueryHit> nearest(const Nearest& search,
                                              const QueryFilter& filter = {}) const;

  /// The first entity that a ray touches.
  [[nodiscard]] std::optional<QueryHit> cast_ray(const Ray& ray,
                                                 const QueryFilter& filter = {}) const;

  /// Every entity that a ray touches, where it first does.
  [[nodiscard]] std::vector<QueryHit> cast_ray_all(const Ray& ray,
                                                   const QueryFilter& filter = {}) const;

  /// The first entity that a sliding shape would overlap. What it only slides along is no hit.
  [[nodiscard]] std::optional<QueryHit> cast_shape(const ShapeCast& cast,
                                                   const QueryFilter& filter = {}) const;

  [[nodiscard]] std::vector<std::vector<EntityId>> at_each(std::span<const Vec2> points,
                                                           const QueryFilter& filter = {}) const;
  [[nodiscard]] std::vector<std::vector<SolidRun>> column_at_each(
      std::span<const Vec2> points, const QueryFilter& filter = {}) const;
  [[nodiscard]] std::vector<std::vector<EntityId>> overlapping_each(
      std::span<const PlacedShape> shapes, const QueryFilter& filter = {}) const;
  [[nodiscard]] std::vector<std::vector<QueryHit>> nearest_each(
      std::span<const Nearest> searches, const QueryFilter& filter = {}) const;
  [[nodiscard]] std::vector<std::optional<QueryHit>> cast_ray_each(
      std::span<const Ray> rays, const QueryFilter& filter = {}) const;
  [[nodiscard]] std::vector<std::vector<QueryHit>> cast_ray_all_each(
      std::span<const Ray> rays, const QueryFilter& filter = {}) const;
  [[nodiscard]] std::vector<std::optional<QueryHit>> cast_shape_each(
      std::span<const ShapeCast> casts, const QueryFilter& filter = {}) const;

 private:
  friend Space detail::make_space(std::shared_ptr<const detail::SpaceSource> source);

  explicit Space(std::shared_ptr<const detail::SpaceSource> source);

  std::shared_ptr<const detail::SpaceSource> source_;
};

}  // namespace foretick

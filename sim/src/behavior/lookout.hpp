#pragma once

#include <optional>
#include <vector>

#include "behavior/scenery.hpp"
#include "foretick/space.hpp"

namespace foretick::detail {

/// Something that entity `id` looked at: the entity `target`, whether it was there or not, or else
/// all that is in a box. A search that found nothing is a read too.
struct Read {
  EntityId id = 0;
  EntityId target = 0;
  Aabb box{};
  std::optional<LayerKey> layer{};  ///< Default: all.
};

/// One entity's view of the others, which notes each thing that it looks at.
class Lookout {
 public:
  Lookout(EntityId self, const Scenery& scenery, const Rules& rules, std::vector<Read>& reads)
      : self_(self), scenery_(scenery), rules_(rules), reads_(reads) {}

  [[nodiscard]] EntityView find(EntityId id);

  /// The entities that stand in a box, in id order, each once.
  [[nodiscard]] std::vector<EntityView> within(const Aabb& box);

  /// Where the entity itself touches others.
  [[nodiscard]] std::vector<Collision> own_contacts();

  // As for `Space`, but blind to the entity itself.

  [[nodiscard]] std::vector<EntityId> at(Vec2 point, const QueryFilter& filter);
  [[nodiscard]] std::vector<EntityId> overlapping(const PlacedShape& shape,
                                                  const QueryFilter& filter);
  [[nodiscard]] std::vector<QueryHit> nearest(const Nearest& search, const QueryFilter& filter);
  [[nodiscard]] std::optional<QueryHit> cast_ray(const Ray& ray, const QueryFilter& filter);
  [[nodiscard]] std::optional<QueryHit> cast_shape(const ShapeCast& cast,
                                                   const QueryFilter& filter);

 private:
  template <class Query, class Solve>
  auto ask(const Query& query, const QueryFilter& filter, const Solve& solve) const;

  void note(const Aabb& box, const QueryFilter& filter);

  EntityId self_;
  const Scenery& scenery_;
  const Rules& rules_;
  std::vector<Read>& reads_;
};

}  // namespace foretick::detail

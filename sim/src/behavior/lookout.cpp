#include "behavior/lookout.hpp"

#include <algorithm>

#include "dynamics/contacts/touches.hpp"
#include "geometry/boxes.hpp"
#include "math/sort.hpp"
#include "query/queries.hpp"

namespace foretick::detail {
namespace {

/// Longer than any distance between two entities, and short enough to fold onto a torus.
constexpr double beyond_everything = 16 * max_coordinate;

Filter probe_for(const std::optional<std::vector<std::string>>& layers) {
  Filter probe;
  probe.is_probe = true;
  probe.accepts = LayerSet(layers);
  return probe;
}

/// The scenery as the spatial queries want it. It leaves out other layers while still in the grid,
/// so the search for one ship pays nothing for ten thousand shots.
class ScenerySource final : public SpaceSource {
 public:
  ScenerySource(EntityId self, const Scenery& scenery, const Rules& rules,
                const QueryFilter& filter)
      : self_(self), scenery_(scenery), rules_(rules), probe_(probe_for(filter.layers)) {}

  void visit(const Aabb& box, FunctionRef<void(const Occupant&)> visitor) const override {
    scenery_.visit({box, &probe_}, [&](EntityView entity) {
      if (entity.identity->id != self_) {
        visitor(occupant(entity, pose_of(entity)));
      }
    });
  }

  [[nodiscard]] Aabb bounds() const override { return scenery_.bounds(); }
  [[nodiscard]] std::size_t size() const override { return scenery_.size(); }
  [[nodiscard]] const Settings& settings() const override { return rules_.settings; }
  [[nodiscard]] const Arena& arena() const override { return arena_; }

 private:
  EntityId self_;
  const Scenery& scenery_;
  const Rules& rules_;
  Filter probe_;
  Arena arena_;
};

/// Where a cast stopped: nothing beyond that can change its answer.
Vec2 end_of_cast(Vec2 from, Vec2 to, const std::optional<QueryHit>& hit) {
  const double whole = length(to - from);
  return hit && whole > 0 ? from + (hit->distance / whole) * (to - from) : to;
}

Aabb bounds_at(const Geometry& geometry, Vec2 position, double angle) {
  return bounds_of({&geometry, {position, rotation_of(angle)}});
}

}  // namespace

template <class Query, class Solve>
auto Lookout::ask(const Query& query, const QueryFilter& filter, const Solve& solve) const {
  const ScenerySource source(self_, scenery_, rules_, filter);
  return solve(Scope(source, filter), query);
}

void Lookout::note(const Aabb& box, const QueryFilter& filter) {
  const Aabb loose = inflated(box, 1e-6 * taxicab_length(box.max - box.min));
  if (!filter.layers) {
    reads_.push_back({self_, 0, loose});
    return;
  }
  for (const std::string& layer : *filter.layers) {
    reads_.push_back({self_, 0, loose, digest_of(layer)});
  }
}

EntityView Lookout::find(EntityId id) {
  if (id == 0) {
    return {};
  }
  reads_.push_back({self_, id});
  return scenery_.find(id);
}

std::vector<EntityView> Lookout::within(const Aabb& box) {
  note(box, {});
  std::vector<EntityView> found;
  scenery_.visit({box}, [&](EntityView entity) {
    // The grid offers more than was asked for, and which it adds must not show.
    if (entity.identity->id != self_ &&
        overlaps(rules_.torus, box, standing_footprint(entity).box)) {
      found.push_back(entity);
    }
  });
  sort_and_unique(found, [](EntityView entity) { return entity.identity->id; });
  return found;
}

// A change to a contact is blamed on any end that acts, so only the partners need be noted.
std::vector<Collision> Lookout::own_contacts() {
  if (!scenery_.find(self_)) {
    return {};
  }
  std::vector<Collision> collisions = collisions_of(self_, scenery_, rules_);
  scenery_.for_each_contact_of(self_, [&](const Contact& contact) {
    if (!is_wall(contact.b)) {
      reads_.push_back({self_, partner_in(contact, self_)});
    }
  });
  return collisions;
}

std::vector<EntityId> Lookout::at(Vec2 point, const QueryFilter& filter) {
  std::vector<EntityId> ids = ask(point, filter, entities_at);
  note({point, point}, filter);
  return ids;
}

std::vector<EntityId> Lookout::overlapping(const PlacedShape& shape, const QueryFilter& filter) {
  std::vector<EntityId> ids = ask(shape, filter, entities_in);
  note(bounds_at(Geometry(shape.shape), shape.position, shape.angle), filter);
  return ids;
}

std::vector<QueryHit> Lookout::nearest(const Nearest& search, const QueryFilter& filter) {
  std::vector<QueryHit> hits = ask(search, filter, nearest_entities);
  const bool is_full = !hits.empty() && hits.size() == search.count;
  const double radius =
      is_full ? hits.back().distance : std::min(search.max_distance, beyond_everything);
  note(inflated({search.point, search.point}, radius), filter);
  return hits;
}

std::optional<QueryHit> Lookout::cast_ray(const Ray& ray, const QueryFilter& filter) {
  const std::optional<QueryHit> hit = ask(ray, filter, first_ray_hit);
  const Vec2 end = end_of_cast(ray.from, ray.to, hit);
  note(merged({ray.from, ray.from}, {end, end}), filter);
  return hit;
}

std::optional<QueryHit> Lookout::cast_shape(const ShapeCast& cast, const QueryFilter& filter) {
  const std::optional<QueryHit> hit = ask(cast, filter, first_shape_hit);
  const Geometry geometry(cast.shape);
  note(merged(bounds_at(geometry, cast.from, cast.angle),
              bounds_at(geometry, end_of_cast(cast.from, cast.to, hit), cast.angle)),
       filter);
  return hit;
}

}  // namespace foretick::detail

#include "dynamics/contacts/touches.hpp"

#include <algorithm>

#include "dynamics/contacts/ghost_contacts.hpp"
#include "dynamics/contacts/inheritance.hpp"
#include "state/parts.hpp"

namespace foretick::detail {
namespace {

/// What a point of a manifold bore in the last tick, in proportion to the pair's other points.
double weight_of(const Manifold& manifold, std::uint32_t point, std::span<const Contact> stored) {
  const Contact* last =
      find_predecessor(stored, {.piece_a = manifold.piece_a, .piece_b = manifold.piece_b});
  if (last == nullptr) {
    return 0;
  }
  const double total = double{last->points[0].impulse} + last->points[1].impulse;
  for (std::size_t old = 0; old < last->count && total > 0; ++old) {
    if (last->features[old] == static_cast<std::uint16_t>(manifold.points[point].feature)) {
      return last->carried * (last->points[old].impulse / total);
    }
  }
  return last->carried / static_cast<double>(manifold.count);
}

/// Turns the weights in `points` into shares of all that the pair passed.
void share_out(double impulse, std::span<Collision> points) {
  double total = 0;
  for (const Collision& point : points) {
    total += point.impulse;
  }
  for (Collision& point : points) {
    point.impulse = total > 0 ? impulse * (point.impulse / total)
                              : impulse / static_cast<double>(points.size());
  }
}

double impulse_in(std::span<const Contact> stored, const MovingBody& a, const MovingBody& b) {
  double carried = 0;
  for (const Contact& contact : stored) {
    carried += contact.carried;
  }
  const double inverse_mass = a.profile->inverse_mass + b.profile->inverse_mass;
  return inverse_mass > 0 ? carried / inverse_mass : 0;
}

/// One point of a manifold, as `id` sees it.
Collision collision_at(const Manifold& manifold, std::uint32_t point, const MovingBody& a,
                       const MovingBody& b, EntityId id, EntityFinder find) {
  const bool is_a = a.id == id;
  const std::uint16_t part_a = a.profile->geometry.part_of(manifold.piece_a);
  const std::uint16_t part_b = b.profile->geometry.part_of(manifold.piece_b);
  Collision collision{.point = a.leg.segment.pose.position + manifold.points[point].point,
                      .normal = is_a ? manifold.normal : -manifold.normal,
                      .part = is_a ? part_a : part_b};
  if (!is_wall(b.id)) {
    const Identity& other = *find(is_a ? b.id : a.id).identity;
    collision.other = other.id;
    collision.other_part = is_a ? part_b : part_a;
    collision.other_user_data = other.user_data;
    collision.other_layer = other.profile->layer_name_of(is_a ? part_b : part_a);
  }
  return collision;
}

/// `stored` are all of one pair.
void append_collisions(std::span<const Contact> stored, EntityId id, EntityFinder find,
                       const Rules& rules, std::vector<Collision>& collisions) {
  const MovingBody a = standing_body(stored.front().a, find, rules);
  const MovingBody b = standing_body(stored.front().b, find, rules);

  const std::size_t first = collisions.size();
  for (const Manifold& manifold : touching_manifolds(a, b, rules)) {
    for (std::uint32_t point = 0; point < manifold.count; ++point) {
      collisions.push_back(collision_at(manifold, point, a, b, id, find));
      collisions.back().impulse = weight_of(manifold, point, stored);
    }
  }
  share_out(impulse_in(stored, a, b), std::span(collisions).subspan(first));
}

void append_overlap(const SensorOverlap& overlap, EntityId id, EntityFinder find,
                    const Rules& rules, std::vector<Collision>& collisions) {
  MovingBody sensor = standing_body(overlap.owner, find, rules);
  MovingBody target = standing_body(overlap.other, find, rules);
  sensor.profile = sensor_in(*sensor.profile, overlap.part);
  target.profile = &with_sensor_parts(*target.profile);
  if (sensor.profile == nullptr) {
    return;
  }

  for (const Manifold& manifold : touching_manifolds(sensor, target, rules)) {
    for (std::uint32_t point = 0; point < manifold.count; ++point) {
      collisions.push_back(collision_at(manifold, point, sensor, target, id, find));
      collisions.back().sensed = true;
    }
  }
}

}  // namespace

MovingBody standing_body(EntityId id, EntityFinder find, const Rules& rules) {
  if (is_wall(id)) {
    const Wall& wall = rules.walls[id - id_limit];
    return {id, &wall.profile, {.segment = {.pose = {wall.position}}}};
  }
  const EntityView entity = find(id);
  return {id, &entity.profile(), {.segment = {.pose = pose_of(entity)}}};
}

std::vector<Manifold> touching_manifolds(const MovingBody& a, const MovingBody& b,
                                         const Rules& rules) {
  const bool is_passive = kind_of(a, b) == PairKind::passive;
  const double margin = is_passive ? tolerance_of(a, b) : contact_margin_of(a, b, rules);
  std::vector<Manifold> manifolds;
  if (margin == infinity) {
    return manifolds;
  }

  for_each_image(a, b, {}, margin, rules, [&](const MovingBody& image, Vec2 /*shift*/) {
    std::vector<Manifold> found;
    collide({&a.profile->geometry, a.leg.segment.pose},
            {&b.profile->geometry, image.leg.segment.pose}, margin, found,
            {*a.profile, *b.profile, Sieve::Keeps::all});
    if (found.size() > 1 && !is_passive) {
      drop_inner_edges(a, image, found);
    }
    append(manifolds, found);
  });

  // A sensor may cover thousands of pieces.
  if (is_passive && !manifolds.empty()) {
    const auto gap = [](const Manifold& manifold) { return deepest_point_of(manifold).separation; };
    manifolds = {*std::ranges::min_element(manifolds, {}, gap)};
  }
  return manifolds;
}

std::vector<Collision> collisions_in(std::vector<Contact> contacts, EntityId id, EntityFinder find,
                                     const Rules& rules) {
  sort_contacts(contacts);
  std::vector<Collision> collisions;
  for (std::span<const Contact> left = contacts; !left.empty();) {
    const std::span<const Contact> stored = contacts_between(left, ids_of(left.front()));
    if (is_sensed(stored.front())) {
      for (const Contact& sensed : stored) {
        append_overlap(overlap_in(sensed), id, find, rules, collisions);
      }
    } else if (are_touching(stored)) {
      append_collisions(stored, id, find, rules, collisions);
    }
    left = left.subspan(stored.size());
  }
  std::ranges::stable_sort(collisions, {}, &Collision::other);
  return collisions;
}

}  // namespace foretick::detail

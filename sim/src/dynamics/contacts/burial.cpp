#include "dynamics/contacts/burial.hpp"

#include "geometry/convex.hpp"
#include "narrowphase/sweep.hpp"

namespace foretick::detail {
namespace {

// These bound the search. It looks this many of the body's reaches far, along this many directions.
constexpr double search_reaches = 64;
constexpr std::size_t most_directions = 16;

struct WayOut {
  Vec2 direction{};
  double distance = 0;
};

/// The normals of the faces of the pieces that hold the body, the deepest's first.
std::vector<Vec2> directions_to_try(const Bodies& bodies, std::span<const FloorContact> holders) {
  std::vector<Vec2> directions;
  const auto add = [&](Vec2 direction) {
    const auto is_alike = [&](Vec2 known) { return dot(known, direction) > 0.999; };
    if (directions.size() < most_directions && direction != Vec2{} &&
        std::ranges::none_of(directions, is_alike)) {
      directions.push_back(direction);
    }
  };
  for (const FloorContact& holder : holders) {
    const Placed floor = holder.placed_floor(bodies);
    const Convex piece(*floor.geometry, holder.floor_piece(), floor.pose);
    for (const Corner& corner : piece.all_corners()) {
      add(corner.normal);
    }
    add(holder.up());
    add(perpendicular(holder.up()));
    add(-perpendicular(holder.up()));
  }
  return directions;
}

std::optional<WayOut> shortest_way_out(const Bodies& bodies, const MovingBody& body,
                                       std::span<const FloorContact> holders) {
  std::vector<std::pair<Placed, Sieve>> floors;
  for (const FloorContact& holder : holders) {
    if (floors.empty() || holder.other() != (&holder - 1)->other()) {
      floors.emplace_back(holder.placed_floor(bodies),
                          Sieve(*body.profile, bodies.profile(holder.other()), Sieve::Keeps::all));
    }
  }

  const Measures& measures = body.profile->measures();
  const double tolerance = least_skin(measures) / 256;
  std::optional<WayOut> best;
  for (const Vec2 direction : directions_to_try(bodies, holders)) {
    const double range = best ? best->distance : search_reaches * measures.reach;
    const Moving own{&body.profile->geometry,
                     {.pose = body.leg.segment.pose, .velocity = direction}};
    double distance = 0;
    for (const auto& [floor, sieve] : floors) {
      const Sweep sweep{.a = own,
                        .b = {floor.geometry, {.pose = floor.pose}},
                        .span = {0, range},
                        .tolerance = tolerance,
                        .sieve = sieve};
      distance = std::max(distance, time_of_exit(sweep).value_or(infinity));
    }
    if (distance < range - least_skin(measures)) {
      best = {direction, distance};
    }
  }
  return best;
}

/// Makes it a single point without friction, through both centres so that it turns neither.
void constrain_to(const WayOut& way, const Bodies& bodies, const FloorContact& contact) {
  std::array<Spare<MovingBody>, 2> spares;
  const MovingBody& a = bodies.moving(contact.entry().pair.a, spares[0]);
  const MovingBody& b = bodies.moving(contact.entry().pair.b, spares[1]);
  const Vec2 normal = contact.body_is_a() ? -way.direction : way.direction;

  Constraint& constraint = contact.constraint();
  const float parting_speed = constraint.parting_speed;
  constraint = {};
  constraint.normal_x = static_cast<float>(normal.x);
  constraint.normal_y = static_cast<float>(normal.y);
  constraint.count = 1;
  constraint.parting_speed = parting_speed;
  constraint.overlap = static_cast<float>(way.distance);
  constraint.set_bodies(a.leg.segment, *a.profile, b.leg.segment, *b.profile);
  contact.entry().traits = {constraint, bodies.rules().dt, bodies.rules().up};
}

}  // namespace

bool lead_out_if_buried(const Bodies& bodies, std::span<const FloorContact> contacts) {
  const auto overlap_of = [](const FloorContact& each) { return each.constraint().overlap; };
  const FloorContact& deepest = *std::ranges::max_element(contacts, {}, overlap_of);
  if (!is_buried(overlap_of(deepest), bodies.profile(deepest.floor.body).measures().thickness) ||
      bodies.is_wall(deepest.other())) {
    return false;
  }

  const auto is_static = [&](Body floor) {
    return !bodies.is_wall(floor) && bodies.profile(floor).motion == Motion::fixed;
  };
  std::vector<FloorContact> holders;
  std::ranges::copy_if(contacts, std::back_inserter(holders), [&](const FloorContact& each) {
    return each.other() == deepest.other() ||
           (overlap_of(each) > 0 && is_static(each.other()) && is_static(deepest.other()));
  });
  if (holders.size() == 1 && bodies.profile(deepest.other()).geometry.is_one_piece()) {
    return false;
  }

  Spare<MovingBody> spare;
  const auto way = shortest_way_out(bodies, bodies.moving(deepest.floor.body, spare), holders);
  if (!way) {
    return false;
  }
  for (const FloorContact& holder : holders) {
    holder.held().exempt = true;
    holder.contact().overlap =
        std::max(static_cast<float>(way->distance) - holder.constraint().gap(), 0.0F);
    holder.contact().shapes = 0;
  }
  constrain_to(*way, bodies, holders.front());
  for (const FloorContact& holder : std::span(holders).subspan(1)) {
    holder.entry().contact = no_index;
  }
  return true;
}

}  // namespace foretick::detail

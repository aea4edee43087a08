#include "dynamics/contacts/arrival.hpp"

#include "dynamics/contacts/encounter.hpp"

namespace foretick::detail {
namespace {

/// The solver has yet to run, and will not let what rests fall into its floor.
MovingBody supported(const Bodies& bodies, Body body) {
  MovingBody moving;
  bodies.copy_moving(body, moving);
  if (moving.leg.skin > 0) {
    moving.leg.segment.acceleration = {};
  }
  return moving;
}

Aabb first_footprint(const Bodies& bodies, Body body) {
  return (bodies.is_awake(body) ? bodies.launch_footprint(body)
                                : standing_footprint(bodies.entity(body)))
      .box;
}

/// Whether a box meets the footprint that a repair would find a body by, and not only the larger
/// one that the grid may have for it.
bool finds(const Bodies& bodies, const Aabb& box, Body body) {
  return bodies.is_wall(body) ? reaches(box, bodies.wall(body))
                              : overlaps(bodies.rules().torus, box, first_footprint(bodies, body));
}

/// Whether the two would meet before `time` in an impact that the solver does not know of.
bool strike_before(const Bodies& bodies, Pair pair, double time) {
  MovingBody a = supported(bodies, pair.a);
  const MovingBody b = supported(bodies, pair.b);
  const bool is_solid = kind_of(a, b) == PairKind::solid;
  const bool has_impacts = is_solid && !is_solver_pair(a, b, restitution_of(a, b, bodies.rules()));
  if (!is_deadly(a, b) && !has_impacts && !is_partly_deadly(a, b)) {
    return false;
  }
  const auto& stored = bodies.state().live_contacts->items();
  const Relation relation{.touching = are_touching(contacts_between(stored, {a.id, b.id}))};
  if (relation.touching && !is_solid) {
    return false;
  }
  a.leg.until = std::min(a.leg.until, time);
  const auto encounter = next_encounter(a, b, relation, bodies.rules());
  return encounter && encounter->time < time - instant_of(bodies.rules()) &&
         (has_impacts || encounter->is_deadly || is_deadly(a, b));
}

bool is_intercepted(const SurveyInput& input, Body body, Body partner, double time,
                    PairBlock& block) {
  const Bodies& bodies = input.bodies;
  MovingBody self = supported(bodies, body);
  if (self.profile->is_independent()) {
    return false;
  }
  self.leg.until = time;
  block.found.clear();
  const Footprint way = footprint_within(0, self.leg, *self.profile);
  input.grid.query(way, block.found);

  // All are looked at, so that the links do not depend on the grid's order.
  bool is_stopped = false;
  for (const Body other : block.found) {
    const Pair pair = bodies.pair_of(body, other);
    if (other != body && other != partner &&
        (bodies.is_wall(other) || bodies.may_meet(body, other)) &&
        strike_before(bodies, pair, time) && finds(bodies, way.box, other) &&
        are_found_together(bodies, pair)) {
      block.links.push_back(bodies.ids(pair));
      is_stopped = true;
    }
  }
  return is_stopped;
}

}  // namespace

std::optional<Arrival> find_arrival(const SurveyInput& input, Pair pair, PairBlock& block) {
  const Bodies& bodies = input.bodies;
  Arrival arrival{supported(bodies, pair.a), supported(bodies, pair.b)};
  const auto encounter = next_encounter(arrival.a, arrival.b, {}, bodies.rules());
  if (!encounter || encounter->is_deadly || !are_found_together(bodies, pair)) {
    return std::nullopt;
  }
  if (is_intercepted(input, pair.a, pair.b, encounter->time, block) ||
      (!bodies.is_wall(pair.b) && is_intercepted(input, pair.b, pair.a, encounter->time, block))) {
    block.links.push_back(bodies.ids(pair));
    return std::nullopt;
  }

  for (MovingBody* body : {&arrival.a, &arrival.b}) {
    restart(body->leg, body->profile->measures(), encounter->time, LegKind::first);
  }
  arrival.shift = encounter->shift;
  arrival.b = shifted(arrival.b, arrival.shift);
  return arrival;
}

void trace_back(const MovingBody& a, const MovingBody& b, double time, Constraint& constraint) {
  const std::array<float, 2> later{constraint.points[0].speed, constraint.points[1].speed};
  constraint.set_bodies(a.leg.segment, *a.profile, b.leg.segment, *b.profile);
  for (std::size_t i = 0; i < 2; ++i) {
    const float gap = std::max(constraint.separation[i], 0.0F);
    const double mean_approach = -(later[i] + constraint.points[i].speed) / 2;
    constraint.separation[i] = static_cast<float>(std::max(gap + mean_approach * time, 0.0));
  }
}

bool are_found_together(const Bodies& bodies, Pair pair) {
  return finds(bodies, first_footprint(bodies, pair.a), pair.b);
}

bool footprints_meet(const MovingBody& a, const MovingBody& b, const Rules& rules) {
  const Aabb box = footprint_of(a.leg, *a.profile, rules).box;
  if (is_wall(b.id)) {
    return reaches(box, rules.walls[b.id - id_limit]);
  }
  return overlaps(rules.torus, box, footprint_of(b.leg, *b.profile, rules).box);
}

}  // namespace foretick::detail

// What each kind of event does to an island.

#include "dynamics/impacts/island.hpp"

namespace foretick::detail {
namespace {

/// A body that has started this many legs in one tick stops at its next contact or seam.
constexpr std::uint32_t max_legs = 128;

/// What cannot give way may still shove it along, this many times.
constexpr std::uint32_t max_shoves = 16;

/// Inelastic bodies in a crowd can meet infinitely often in a finite time. A pair whose members
/// have both been struck this often in one tick rests instead.
constexpr std::uint32_t legs_of_a_collapse = 16;

Vec2 point_of(const MovingBody& a, const Encounter& encounter) {
  const Manifold& manifold = encounter.manifold;
  const Vec2 middle = (manifold.points[0].point + manifold.points[manifold.count - 1].point) / 2;
  return pose_on(a.leg.segment, a.profile->measures(), encounter.time).position + middle;
}

/// Whether the two were placed in each other, so that a bounce does not part them.
bool is_embedded(const MovingBody& a, const MovingBody& b, const Manifold& manifold,
                 const Rules& rules) {
  const auto margin = [&](const Profile& profile) { return contact_margin(profile, rules); };
  return -manifold.points[0].separation > least_of_dynamic(a, b, margin);
}

/// Of a pair that neither can push, the waiting body that gives way, if there is one: the one that
/// is run into, rather than the one that is being shoved.
MovingBody* yielding_of(MovingBody& a, MovingBody& b, Vec2 normal) {
  if (is_pushable(a) || is_pushable(b)) {
    return nullptr;
  }
  if (can_be_shoved(a) && can_be_shoved(b)) {
    return dot(a.leg.segment.velocity + b.leg.segment.velocity, normal) >= 0 ? &b : &a;
  }
  if (can_be_shoved(a)) {
    return &a;
  }
  return can_be_shoved(b) ? &b : nullptr;
}

/// One body's part in a collision.
struct Role {
  void restart_at(double time) const {
    if (restarts) {
      restart(self.leg, self.profile->measures(), time, next_kind);
    }
  }

  Body body;
  MovingBody& self;
  bool restarts;
  LegKind next_kind;
};

Role role_of(Body body, MovingBody& self, const MovingBody* yielding) {
  const bool yields = &self == yielding;
  return {body, self, yields || is_pushable(self), yields ? LegKind::waiting : LegKind::bounce};
}

}  // namespace

void Island::play(const Seed& seed) {
  if (seed.kind == Seed::Kind::departure) {
    depart(seed.pair.a, seed.encounter.time);
    return;
  }
  std::array<Spare<MovingBody>, 2> spares;
  MovingBody& a = moving_to_change(seed.pair.a, spares[0]);
  MovingBody& b = moving_to_change(seed.pair.b, spares[1]);
  switch (kind_of(a, b)) {
    case PairKind::passive:
      cross(seed.pair, a, seed.encounter);
      break;
    case PairKind::solid:
      collide(seed.pair, seed.encounter, a, b);
      break;
    case PairKind::mirror:
      mirror(seed.pair, seed.encounter);
      break;
    case PairKind::footing:
      break;
  }
}

void Island::depart(Body body, double time) {
  const Rules& rules = bodies_->rules();
  if (rules.torus && stop_if_spent(body, time)) {
    return;
  }
  const MovingBody& self = member(body)->moving;
  const Measures& measures = self.profile->measures();
  if (!rules.settings.bounds || !rules.walls.empty()) {
    destroy(body, time, Cause::out_of_range, 0);
    return;
  }

  const Vec2 outward = departure_of(self.leg, measures, rules)->outward;
  const Vec2 centre = to_world(pose_on(self.leg.segment, measures, time), measures.centroid);
  output_->events.push_back({.type = EventType::edge,
                             .a = self.id,
                             .fraction = fraction(time),
                             .point = centre,
                             .normal = outward});
  if (!rules.torus) {
    destroy(body, time, Cause::bounds, 0);
    return;
  }

  // One period back, or as many as it takes for a body that was placed far outside.
  const Vec2 period = rules.torus->max - rules.torus->min;
  const Vec2 corner = outward.x + outward.y > 0 ? rules.torus->max : rules.torus->min;
  const double length = std::abs(dot(outward, period));
  const double periods = std::max(1.0, std::ceil(dot(outward, centre - corner) / length));
  next_leg(body, time, LegKind::jump).segment.pose.position -= (periods * length) * outward;
  start_leg(body);
  look_ahead(body);
}

void Island::mirror(Pair pair, const Encounter& encounter) {
  if (stop_if_spent(pair.a, encounter.time)) {
    return;
  }
  report_begin(pair, member(pair.a)->moving, encounter, 0);
  const Vec2 normal = encounter.manifold.normal;
  Leg& leg = next_leg(pair.a, encounter.time, LegKind::bounce);
  leg.segment.velocity -= (2 * dot(leg.segment.velocity, normal)) * normal;
  start_leg(pair.a);
  look_ahead(pair.a);
}

void Island::cross(Pair pair, const MovingBody& a, const Encounter& encounter) {
  const bool begins = !relation(pair).touching;
  set_relation(pair, {begins, false, encounter.time});
  if (begins) {
    report_begin(pair, a, encounter, 0);
    apply_hit_rules(pair, encounter.time);
  } else {
    report_end(pair, encounter.time);
  }
  look_ahead_of_pair(pair);
}

void Island::collide(Pair pair, const Encounter& encounter, MovingBody& a, MovingBody& b) {
  const double time = encounter.time;
  const Relation before = relation(pair);
  const bool deadly = !before.touching && is_deadly(a, b);
  const MovingBody* yielding = yielding_of(a, b, encounter.manifold.normal);
  const std::array roles{role_of(pair.a, a, yielding), role_of(pair.b, b, yielding)};

  std::uint32_t fewest_legs = max_legs;
  for (const Role& role : roles) {
    if (!role.restarts) {
      continue;
    }
    if (!deadly && stop_if_spent(role.body, time)) {
      output_->links.push_back({a.id, b.id});
      return;
    }
    fewest_legs = std::min(fewest_legs, member(role.body)->legs);
  }
  roles[0].restart_at(time);
  roles[1].restart_at(time);

  const bool is_lively =
      (fewest_legs < legs_of_a_collapse && !before.firm) || restitution_of(a, b) == 1;
  const Impact impact = push_apart(a, b, encounter, is_lively && yielding == nullptr);
  report_impact(pair, before, a, b, encounter, impact);

  for (const Role& role : roles) {
    if (role.restarts) {
      start_leg(role.body);
    } else if (role.self.profile->motion == Motion::dynamic) {
      // It waits on, so only its true velocity has changed.
      output_->island_legs[member(role.body)->island_leg].moving.leg = role.self.leg;
    }
  }
  if (deadly) {
    apply_hit_rules(pair, time);
  }
  if (roles[0].restarts) {
    look_ahead(pair.a);
  }
  if (roles[1].restarts) {
    look_ahead(pair.b, roles[0].restarts ? pair.a : no_index);
  }
}

Impact Island::push_apart(MovingBody& a, MovingBody& b, const Encounter& encounter,
                          bool may_bounce) const {
  const Vec2 position_b = b.leg.segment.pose.position;
  b.leg.segment.pose.position += encounter.shift;
  MovingBody* yielding = yielding_of(a, b, encounter.manifold.normal);
  const Impact impact =
      strike(a, b, encounter.manifold, encounter.time, may_bounce, bodies_->rules());
  if (yielding != nullptr) {
    shove(*yielding, yielding == &a ? b : a, encounter.manifold, encounter.time);
  }
  b.leg.segment.pose.position = position_b;
  return impact;
}

void Island::report_impact(Pair pair, Relation before, const MovingBody& a, const MovingBody& b,
                           const Encounter& encounter, const Impact& impact) {
  if (!before.touching) {
    report_begin(pair, a, encounter, impact.impulse);
  }
  // Past its one respawn a body stays where it hit, and would hit there again without end.
  const auto has_respawned = [&](Body body) { return member(body) && member(body)->has_respawned; };
  const bool lingers = is_deadly(a, b) && (has_respawned(pair.a) || has_respawned(pair.b));
  const bool touching =
      !impact.bounced || lingers || is_embedded(a, b, encounter.manifold, bodies_->rules());
  if (!touching) {
    report_end(pair, encounter.time);
  }
  const bool firm = !impact.bounced && restitution_of(a, b) < 1;
  if (touching != before.touching || firm != before.firm) {
    set_relation(pair, {touching, firm, encounter.time});
  }
}

bool Island::stop_if_spent(Body body, double time) {
  const Member& self = *member(body);
  const bool is_waiting = self.moving.leg.kind == LegKind::waiting;
  if (self.legs < max_legs + (is_waiting ? max_shoves : 0) ||
      self.moving.leg.kind == LegKind::pinned) {
    return false;
  }
  // It keeps its true velocity for the next tick, so stopping takes no energy.
  Leg& leg = next_leg(body, time, is_waiting ? LegKind::pinned : LegKind::waiting);
  leg.drift += leg.segment.velocity;
  leg.spin_drift += leg.segment.spin;
  leg.segment = {time, leg.segment.pose, leg.segment.angle};
  start_leg(body);
  look_ahead(body);
  return true;
}

void Island::report_begin(Pair pair, const MovingBody& a, const Encounter& encounter,
                          double impulse) {
  new (room_at_end(output_->events))
      Event(begin_event(bodies_->ids(pair), fraction(encounter.time), point_of(a, encounter),
                        encounter.manifold.normal, impulse));
}

void Island::report_end(Pair pair, double time) {
  if (!bodies_->is_wall(pair.b)) {
    const IdPair ids = bodies_->ids(pair);
    new (room_at_end(output_->events))
        Event{.type = EventType::end, .a = ids.a, .b = ids.b, .fraction = fraction(time)};
  }
}

void Island::apply_hit_rules(Pair pair, double time) {
  for (const auto& [body, other] : {pair, Pair{pair.b, pair.a}}) {
    const Profile& profile = bodies_->profile(body);
    if (!profile.is_set_off_by(bodies_->profile(other))) {
      continue;
    }
    if (profile.destroy_on_hit) {
      destroy(body, time, Cause::hit, bodies_->id(other));
    } else if (profile.script->respawn && !std::exchange(member(body)->has_respawned, true)) {
      respawn(body, time, *profile.script->respawn);
    }
  }
}

void Island::respawn(Body body, double time, const Area& region) {
  const std::uint64_t draw =
      digest_of(bodies_->rules().settings.seed, bodies_->id(body), bodies_->state().tick);
  const Vec2 size = region.max - region.min;
  Leg& leg = next_leg(body, time, LegKind::jump);
  const Footprint old_place =
      footprint_of({.segment = {0, leg.segment.pose}}, bodies_->profile(body), bodies_->rules());
  leg.segment.pose.position = region.min + Vec2{size.x * unit_fraction(digest_of(draw, 1, 0)),
                                                size.y * unit_fraction(digest_of(draw, 0, 1))};
  leg.skin = 0;
  start_leg(body);
  look_around(*member(body), old_place, no_index);  // What it overlapped there, it now leaves.
  look_ahead(body);
}

void Island::destroy(Body body, double time, Cause cause, EntityId by) {
  const Leg& leg = next_leg(body, time, LegKind::gone);
  start_leg(body);
  output_->events.push_back({.type = EventType::destroy,
                             .cause = cause,
                             .a = bodies_->id(body),
                             .b = by,
                             .fraction = fraction(time),
                             .point = leg.segment.pose.position});
}

}  // namespace foretick::detail

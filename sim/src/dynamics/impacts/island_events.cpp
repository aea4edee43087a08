// What each kind of event does to an island.

#include "dynamics/impacts/island.hpp"
#include "math/assert.hpp"

namespace foretick::detail {
namespace {

Vec2 middle_of(const Manifold& manifold) {
  return (manifold.points[0].point + manifold.points[manifold.count - 1].point) / 2;
}

double approach_at(const MovingBody& a, const MovingBody& b, const Encounter& encounter) {
  Centres centres(a, b, encounter.time);
  centres.b += encounter.shift;
  return approach_speed(a, b, centres, middle_of(encounter.manifold), encounter.manifold.normal,
                        encounter.time);
}

}  // namespace

bool Island::play(const Seed& seed, Admit admit) {
  const Pair pair = seed.pair;
  if (seed.kind == Seed::Kind::departure) {
    depart(pair.a, seed.encounter.time);
    return true;
  }
  switch (kind_of(bodies_->profile(pair.a), bodies_->profile(pair.b), bodies_->is_wall(pair.b))) {
    case PairKind::passive:
      cross(pair, seed.encounter);
      break;
    case PairKind::solid:
      return collide(seed, admit);
    case PairKind::mirror:
      mirror(pair, seed.encounter);
      break;
    case PairKind::footing:
      FORETICK_ASSERT(seed.encounter.is_deadly);
      cross(pair, seed.encounter);
      break;
  }
  return true;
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
  const double speed = std::max(0.0, dot(outward, velocity_at(self.leg.segment, time)));
  output_->events.push_back({.type = EventType::edge,
                             .a = self.id,
                             .fraction = fraction(time),
                             .point = centre,
                             .normal = outward,
                             .value = speed});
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
  start_leg(*member(body));
  look_ahead(body);
}

void Island::mirror(Pair pair, const Encounter& encounter) {
  if (stop_if_spent(pair.a, encounter.time)) {
    return;
  }
  const MovingBody& self = member(pair.a)->moving;
  const Vec2 normal = encounter.manifold.normal;
  const double approach = dot(velocity_at(self.leg.segment, encounter.time), normal);
  report(begin_of(pair, self, encounter.manifold, encounter.time, 0, approach));
  Leg& leg = next_leg(pair.a, encounter.time, LegKind::bounce);
  leg.segment.velocity -= (2 * dot(leg.segment.velocity, normal)) * normal;
  start_leg(*member(pair.a));
  look_ahead(pair.a);
}

void Island::cross(Pair pair, const Encounter& encounter) {
  const bool ends = relation(pair).touching;
  const bool begins = !ends || encounter.is_deadly;
  set_relation(pair, {.touching = begins, .since = encounter.time, .struck = encounter.is_deadly});
  if (ends) {
    report_end(pair, encounter.time);
  }
  if (begins) {
    std::array<Spare<MovingBody>, 2> spares;
    const MovingBody& a = moving(pair.a, spares[0]);
    const double approach = approach_at(a, moving(pair.b, spares[1]), encounter);
    report(begin_of(pair, a, encounter.manifold, encounter.time, 0, approach));
    apply_hit_rules(pair, encounter);
  }
  look_ahead_of_pair(pair);
}

bool Island::stop_if_spent(Body body, double time) {
  Member& self = *member(body);
  const LegKind kind = self.moving.leg.kind;
  if (!self.count.is_spent() || kind == LegKind::pinned) {
    return false;
  }
  stop(next_leg(body, time, kind == LegKind::waiting ? LegKind::pinned : LegKind::waiting));
  start_leg(self);
  look_ahead(body);
  return true;
}

Event Island::begin_of(Pair pair, const MovingBody& a, const Manifold& manifold, double time,
                       double impulse, double approach) const {
  const Vec2 origin = pose_on(a.leg.segment, a.profile->measures(), time).position;
  Event begin = begin_event(bodies_->ids(pair), fraction(time), origin + middle_of(manifold),
                            manifold.normal, impulse, approach);
  name_parts(*a.profile, manifold.piece_a, bodies_->profile(pair.b), manifold.piece_b, begin);
  return begin;
}

void Island::report_end(Pair pair, double time) {
  if (!bodies_->is_wall(pair.b)) {
    const IdPair ids = bodies_->ids(pair);
    new (room_at_end(output_->events))
        Event{.type = EventType::end, .a = ids.a, .b = ids.b, .fraction = fraction(time)};
  }
}

[[gnu::noinline]] void Island::apply_hit_rules(Pair pair, const Encounter& encounter) {
  const double time = encounter.time;
  for (const auto& [body, other] : {pair, Pair{pair.b, pair.a}}) {
    const Profile& profile = bodies_->profile(body);
    const Profile& met = bodies_->profile(other);
    const std::uint32_t piece =
        other == pair.a ? encounter.manifold.piece_a : encounter.manifold.piece_b;
    if (!profile.is_set_off_by(met.filter.of_part(met.geometry.part_of(piece)))) {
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
  start_leg(*member(body));
  look_around(*member(body), old_place, {});  // What it overlapped there, it now leaves.
  look_ahead(body);
}

void Island::destroy(Body body, double time, Cause cause, EntityId by) {
  const Leg& leg = next_leg(body, time, LegKind::gone);
  start_leg(*member(body));
  output_->events.push_back({.type = EventType::destroy,
                             .cause = cause,
                             .a = bodies_->id(body),
                             .b = by,
                             .fraction = fraction(time),
                             .point = leg.segment.pose.position});
}

}  // namespace foretick::detail

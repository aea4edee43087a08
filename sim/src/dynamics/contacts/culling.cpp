#include "dynamics/contacts/culling.hpp"

#include <algorithm>

namespace foretick::detail {
namespace {

/// How the origin of one body passes that of another in a tick.
struct Passage {
  Vec2 offset;  ///< At the start.
  Vec2 chord;
  double sag;  ///< The most that it strays from the chord.
};

/// `reach` is the sum of the radii of two circles about the origins, which hold the shapes.
inline CullResult cull_circles(const Passage& passage, double reach) {
  const auto [offset, chord, sag] = passage;
  if (length_squared(offset) <= reach * reach) {
    return CullResult::may_touch;
  }

  const double along =
      -dot(offset, chord) / (length_squared(chord) + std::numeric_limits<double>::min());
  const Vec2 nearest = offset + lane_min(lane_max(both(along), both(0)), both(1))[0] * chord;
  const double radius = reach + sag + rounding_error({}, chord);
  return length_squared(nearest) > radius * radius ? CullResult::never_meet
                                                   : CullResult::start_apart;
}

/// Whether a circle passes clear of the turned box round a coasting entity.
[[gnu::noinline]] bool misses_box(const Kinetics& now, const Profile& profile,
                                  const Passage& passage, double radius, double dt) {
  const Aabb box = profile.geometry.local_bounds();
  const Rotation turn = rotation_of(now.angle);
  const Vec2 centre = unrotate(turn, passage.offset);
  const Vec2 outward = centre - Vec2{std::clamp(centre.x, box.min.x, box.max.x),
                                     std::clamp(centre.y, box.min.y, box.max.y)};

  // The gap along one axis is never more than the distance.
  const double gap = length(outward);
  const double swing = std::abs(now.spin) * dt * profile.coasting_reach;
  const double room = gap - (radius + passage.sag + swing + rounding_error({}, passage.chord));
  return room > 0 && room * gap > -dot(outward, unrotate(turn, passage.chord));
}

inline CullResult cull_coasts(const Bodies& bodies, Pair pair, const CoastRules& rules) {
  const auto pull_on = [&](Body body) { return pull_of(bodies.profile(body), rules); };
  const Kinetics& a = bodies.kinetics(pair.a);
  const Kinetics& b = bodies.kinetics(pair.b);
  const PackedVec pull = pull_on(pair.b) - pull_on(pair.a);
  const PackedVec chord = rules.dt * (pack(b.velocity) - pack(a.velocity) + rules.half_dt * pull);
  const Passage passage{unpack(pack(b.position) - pack(a.position)), unpack(chord),
                        lane_sum(rules.sag_per_pull * lane_abs(pull))};
  const double reach =
      bodies.profile(pair.a).coasting_reach + bodies.profile(pair.b).coasting_reach +
      slack_per_distance * lane_sum(lane_abs(pack(a.position)) + lane_abs(pack(b.position)));

  const CullResult culled = cull_circles(passage, reach);
  if (culled == CullResult::never_meet) [[likely]] {
    return culled;
  }
  const auto clears = [&](Body body, double sign) {
    const Profile& profile = bodies.profile(body);
    return !profile.measures().is_disc &&
           misses_box(bodies.kinetics(body), profile,
                      {sign * passage.offset, sign * passage.chord, passage.sag},
                      reach - profile.measures().reach, rules.dt[0]);
  };
  return clears(pair.a, 1) || clears(pair.b, -1) ? CullResult::never_meet : culled;
}

}  // namespace

[[gnu::noinline, gnu::flatten]] CullResult cull_free_legs(EntityView a, EntityView b,
                                                          const Rules& rules) {
  if (a.kinetics->company != Company::none || b.kinetics->company != Company::none) {
    return CullResult::may_touch;
  }

  // A static body never meets the edge, though it may lie across the seam.
  if (rules.torus && (a.profile().motion == Motion::fixed || b.profile().motion == Motion::fixed)) {
    return CullResult::may_touch;
  }

  const auto span_of = [](EntityView entity) {
    const Measures& measures = entity.profile().measures();
    return measures.reach + taxicab_length(measures.centroid) +
           widest_flock_margin(entity.profile()) +
           bounds_slack(measures, entity.kinetics->position);
  };
  const Segment path_a = free_leg(a, {}, rules).segment;
  const Segment path_b = free_leg(b, {}, rules).segment;
  return cull_circles(
      {b.kinetics->position - a.kinetics->position,
       travel_at(path_b, rules.dt) - travel_at(path_a, rules.dt),
       taxicab_length(path_b.acceleration - path_a.acceleration) * rules.dt * rules.dt / 8},
      span_of(a) + span_of(b));
}

[[gnu::flatten]] CullResult cull(const Bodies& bodies, Pair pair, const CoastRules& coasting) {
  if (bodies.coasts(pair.a) && bodies.coasts(pair.b)) {
    return cull_coasts(bodies, pair, coasting);
  }
  if (!bodies.flies_freely(pair.a) || !bodies.flies_freely(pair.b)) {
    return CullResult::may_touch;
  }
  return cull_free_legs(bodies.entity(pair.a), bodies.entity(pair.b), bodies.rules());
}

double gap_if_clear(const MovingBody& a, const MovingBody& b, double margin, double dt) {
  const Segment& of_a = a.leg.segment;
  const Segment& of_b = b.leg.segment;
  const Vec2 pull = of_b.acceleration - of_a.acceleration;
  const Passage passage{(of_b.pose.position - of_a.pose.position) + (centre_arm(b) - centre_arm(a)),
                        dt * (of_b.velocity - of_a.velocity + (dt / 2) * pull),
                        taxicab_length(pull) * dt * dt / 8};
  const double reach = a.profile->measures().reach + b.profile->measures().reach;
  return cull_circles(passage, reach + margin) == CullResult::never_meet
             ? length(passage.offset) - reach
             : 0;
}

}  // namespace foretick::detail

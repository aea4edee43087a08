#include "dynamics/bodies/pairing.hpp"

namespace foretick::detail {
namespace {

Vec2 pull_on(const MovingBody& body, const Rules& rules) {
  return pull_on(body.leg, *body.profile, rules);
}

Vec2 velocity_of_point(const MovingBody& moving, Vec2 arm, double time) {
  const Segment& segment = moving.leg.segment;
  return velocity_at(segment, time) + spin_at(segment, time) * perpendicular(arm);
}

struct Bearing {
  Vec2 origin;
  Vec2 arm;  ///< From there to the centre of mass.
};

[[gnu::always_inline]] inline Bearing bearing_at(const MovingBody& moving, double time) {
  const Segment& segment = moving.leg.segment;
  const Vec2 centroid = moving.profile->measures().centroid;

  // Most shapes turn about their origins, and then need no trigonometry.
  if (centroid == Vec2{}) [[likely]] {
    return {segment.pose.position + travel_at(segment, time), {}};
  }
  const Pose pose = pose_at(segment, centroid, time);
  return {pose.position, rotate(pose.rotation, centroid)};
}

}  // namespace

bool is_ridden(const Bodies& bodies, Pair pair) {
  const auto rides = [&](Body rider, Body floor) {
    const Profile& profile = bodies.profile(rider);
    if (profile.motion != Motion::character || !is_solid_pair(profile, bodies.profile(floor)) ||
        is_deadly(profile, bodies.profile(floor))) {
      return false;
    }
    const Gait& gait = bodies.entity(rider).identity->logic->gait;
    const EntityId id = bodies.id(floor);
    return gait.ground == id || std::ranges::binary_search(gait.waded, id) ||
           std::ranges::binary_search(bodies.poise(rider).floors, id);
  };
  return !bodies.is_wall(pair.b) && (rides(pair.a, pair.b) || rides(pair.b, pair.a));
}

bool is_borne(const Bodies& bodies, Pair pair) {
  const bool is_a = bodies.profile(pair.a).motion == Motion::character;
  const Poise& poise = bodies.poise(is_a ? pair.a : pair.b);
  return poise.floor_velocity &&
         std::ranges::binary_search(poise.floors, bodies.id(is_a ? pair.b : pair.a));
}

double travel_seen_by_larger(const MovingBody& a, const MovingBody& b, const Rules& rules) {
  const bool a_is_larger = a.profile->measures().reach >= b.profile->measures().reach;
  const MovingBody& larger = a_is_larger ? a : b;
  const MovingBody& smaller = a_is_larger ? b : a;
  const Segment& frame = larger.leg.segment;
  const Segment& path = smaller.leg.segment;
  const double dt = rules.dt;

  const Vec2 offset = to_world(path.pose, smaller.profile->measures().centroid) -
                      to_world(frame.pose, larger.profile->measures().centroid);
  const Vec2 velocity = path.velocity - frame.velocity;
  const double gain = taxicab_length(path.acceleration - frame.acceleration) * dt;
  const double spin_gain = std::abs(frame.spin_acceleration) * dt;
  const double spin = std::abs(frame.spin) + spin_gain;

  // The turning frame adds Coriolis's term, the centrifugal one and Euler's.
  const double speed = taxicab_length(velocity) + gain;
  const double distance = taxicab_length(offset) + speed * dt;
  const double seen_gain = gain + 2 * spin * speed * dt + (spin * spin * dt + spin_gain) * distance;
  const double seen_spin =
      std::abs(path.spin - frame.spin) + spin_gain + std::abs(path.spin_acceleration) * dt;
  const double rim = turning_reach(*smaller.profile) * seen_spin;
  return (length(velocity - frame.spin * perpendicular(offset)) + seen_gain / 2 + rim) * dt;
}

double settling_speed(const MovingBody& a, const MovingBody& b, const Rules& rules) {
  const double strongest =
      std::max(length_squared(pull_on(a, rules)), length_squared(pull_on(b, rules)));
  return 2 * rules.dt * std::sqrt(strongest);
}

double least_rebound(const MovingBody& a, const MovingBody& b, double restitution,
                     const Rules& rules) {
  const double settling = settling_speed(a, b, rules);
  return restitution == 1 ? settling
                          : least_rebound(settling, contact_margin_of(a, b, rules), rules);
}

bool rests(const MovingBody& a, const MovingBody& b, double restitution, Vec2 normal,
           double approach, const Rules& rules) {
  if (restitution == 0) {
    return true;
  }
  // What is held up may be wedged, and so pressed in any direction.
  if (restitution < 1 && (a.leg.skin > 0 || b.leg.skin > 0)) {
    return restitution * approach < least_rebound(a, b, restitution, rules);
  }
  const double push_a = dot(pull_on(a, rules), normal);
  const double push_b = -dot(pull_on(b, rules), normal);

  // Two bodies that fall together do not press on each other, unless one is held up.
  double load = push_a + push_b;
  load = b.leg.skin > 0 ? std::max(load, push_a) : load;
  load = a.leg.skin > 0 ? std::max(load, push_b) : load;
  return load > 0 && restitution * approach < 2 * rules.dt * load;
}

Centres::Centres(const MovingBody& first, const MovingBody& second, double time) {
  const Bearing of_a = bearing_at(first, time);
  const Bearing of_b = bearing_at(second, time);
  origin = of_a.origin;
  a = of_a.arm;
  b = (of_b.origin - of_a.origin) + of_b.arm;
}

double approach_speed(const MovingBody& a, const MovingBody& b, const Centres& centres, Vec2 point,
                      Vec2 normal, double time) {
  return dot(normal, velocity_of_point(a, point - centres.a, time) -
                         velocity_of_point(b, point - centres.b, time));
}

Event begin_event(IdPair ids, double fraction, Vec2 point, Vec2 normal, double impulse,
                  double approach) {
  return {.type = is_wall(ids.b) ? EventType::edge : EventType::begin,
          .a = ids.a,
          .b = is_wall(ids.b) ? 0 : ids.b,
          .fraction = fraction,
          .point = point,
          .normal = normal,
          .impulse = impulse,
          .value = approach > 0 ? approach : 0};
}

}  // namespace foretick::detail

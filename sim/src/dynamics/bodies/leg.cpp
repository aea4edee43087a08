#include "dynamics/bodies/leg.hpp"

#include <array>

namespace foretick::detail {
namespace {

/// The first time from 0 on at which gap + rate * t + acceleration * t^2 / 2 turns negative.
double time_to_close(double gap, double rate, double acceleration) {
  const double discriminant = rate * rate - 2 * acceleration * gap;
  if (discriminant < 0) {
    return infinity;
  }
  // Each form of the root avoids subtracting nearly equal numbers.
  if (rate < 0) {
    return 2 * gap / (std::sqrt(discriminant) - rate);
  }
  return acceleration < 0 ? (rate + std::sqrt(discriminant)) / -acceleration : infinity;
}

}  // namespace

void restart(Leg& leg, const Measures& measures, double time, LegKind kind) {
  Segment& segment = leg.segment;
  segment.pose = pose_on(segment, measures, time);
  segment.angle = angle_at(segment, time);
  segment.velocity = velocity_at(segment, time);
  segment.spin = spin_at(segment, time);
  segment.start = time;
  leg.kind = kind;
}

void ride(Leg& leg, const Profile& profile, const Segment& carrier, Vec2 pivot, double dt) {
  Segment& segment = leg.segment;
  const Vec2 arm = to_world(segment.pose, profile.measures().centroid) - pivot;
  const double left = dt - segment.start;
  const double spin = spin_at(carrier, segment.start);
  Vec2 velocity = spin * perpendicular(arm);
  Vec2 acceleration = -(spin * spin) * arm;

  // The parabola through the middle and the end of the arc ends in place however fast it turns.
  constexpr double least_bent_arc = 1e-4;
  if (std::abs(spin) * left > least_bent_arc) {
    const Vec2 middle = rotate(rotation_of(spin * left / 2), arm) - arm;
    const Vec2 end = rotate(rotation_of(spin * left), arm) - arm;
    velocity = (4 * middle - end) / left;
    acceleration = (4 * end - 8 * middle) / (left * left);
  }

  velocity += velocity_at(carrier, segment.start);
  const double own_spin = profile.fixed_rotation ? 0 : spin;
  leg.drift += segment.velocity - velocity;
  leg.spin_drift += segment.spin - own_spin;
  segment = {segment.start, segment.pose, segment.angle,
             velocity,      own_spin,     acceleration + carrier.acceleration};
}

[[gnu::noinline]] std::optional<Departure> departure_of(const Leg& leg, const Measures& measures,
                                                        const Rules& rules) {
  const Segment& segment = leg.segment;
  const Vec2 centre = to_world(segment.pose, measures.centroid);
  const Aabb& domain = rules.domain;

  const double left = rules.dt - segment.start;
  const double furthest =
      2 * left * (taxicab_length(segment.velocity) + left * taxicab_length(segment.acceleration));
  if (is_strictly_inside(domain, inflated({centre, centre}, furthest))) {
    return std::nullopt;
  }

  // A body that has just wrapped may be outside by a rounding error.
  const double slack = bounds_slack(measures, centre) + rounding_error({}, domain.max - domain.min);

  std::optional<Departure> first;
  for (const Vec2 outward : std::array<Vec2, 4>{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}}) {
    const Vec2 corner = outward.x + outward.y > 0 ? domain.max : domain.min;
    const double gap = dot(outward, corner - centre);
    const double wait = gap < -slack
                            ? 0
                            : time_to_close(std::max(gap, 0.0), -dot(outward, segment.velocity),
                                            -dot(outward, segment.acceleration));
    const double time = segment.start + wait;
    if (time <= rules.dt && (!first || time < first->time)) {
      first = {time, outward};
    }
  }
  return first;
}

void end_at_departure(Leg& leg, const Measures& measures, const Rules& rules) {
  const std::optional<Departure> departure = departure_of(leg, measures, rules);
  leg.until = departure ? departure->time : rules.dt;
}

}  // namespace foretick::detail

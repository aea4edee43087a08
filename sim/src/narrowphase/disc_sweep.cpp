#include "narrowphase/disc_sweep.hpp"

#include "narrowphase/contact_points.hpp"
#include "narrowphase/pair_motion.hpp"

namespace foretick::detail {
namespace {

double radius_of(const Moving& disc) { return disc.geometry->measures().reach; }
double radii_of(const Sweep& sweep) { return radius_of(sweep.a) + radius_of(sweep.b); }
double duration_of(const Sweep& sweep) { return sweep.span.to - sweep.span.from; }

/// Whether touching shapes close at a speed that is more than the error left by an impulse. That
/// error scales with their speeds; where the impulse stopped both, it is too slow to get anywhere.
bool is_approach(const Sweep& sweep, double closing_speed) {
  constexpr double least_share_of_speed = 16 * epsilon;
  constexpr double least_share_of_tolerance = 1e-4;
  const double speeds = taxicab_length(velocity_at(sweep.a.segment, sweep.span.from)) +
                        taxicab_length(velocity_at(sweep.b.segment, sweep.span.from));
  return closing_speed > least_share_of_speed * speeds &&
         closing_speed * duration_of(sweep) > least_share_of_tolerance * sweep.tolerance;
}

/// The squared speed times the square of half the chord that the path cuts from a circle about the
/// origin. Negative if it misses. This form keeps its precision for a path that starts far off.
double discriminant(const RelativePath& path, double radius) {
  const double miss = cross(path.offset, path.velocity);
  return length_squared(path.velocity) * radius * radius - miss * miss;
}

/// How long a path that starts outside a circle about the origin takes to get in.
double time_to_enter(const RelativePath& path, double radius) {
  const double closing = -dot(path.offset, path.velocity);
  const double chord = discriminant(path, radius);
  if (closing <= 0 || radius <= 0 || chord <= 0) {
    return infinity;
  }
  const double outside = length_squared(path.offset) - radius * radius;
  return std::max(0.0, outside / (closing + std::sqrt(chord)));
}

/// How long a path that is in a circle about the origin, or will be, takes to get out.
double time_to_leave(const RelativePath& path, double radius) {
  const double closing = -dot(path.offset, path.velocity);
  const double root = std::sqrt(std::max(discriminant(path, radius), 0.0));
  if (closing > 0) {
    return (closing + root) / length_squared(path.velocity);
  }
  const double inside = radius * radius - length_squared(path.offset);
  return root > closing ? inside / (root - closing) : infinity;
}

std::optional<Hit> disc_hit(const Sweep& sweep, const RelativePath& path, double elapsed) {
  if (elapsed > duration_of(sweep)) {
    return std::nullopt;
  }
  const Separation separation =
      disc_separation(path.offset + elapsed * path.velocity, radii_of(sweep));
  return Hit{std::min(sweep.span.from + elapsed, sweep.span.to),
             one_point_manifold(radius_of(sweep.a) * separation.normal, separation)};
}

bool is_within(const RelativePath& path, double radius) {
  return radius > 0 && length_squared(path.offset) <= radius * radius;
}

/// How long a disc takes to hit a wall that is `gap` away.
double time_to_wall(const Sweep& sweep, Parabola gap) {
  const bool approaches = is_approach(sweep, -gap.rate);
  if (approaches && gap.value <= 0) {
    return 0;
  }

  const double clear = sweep.tolerance;
  if (!approaches && gap.value <= clear && highest(gap, duration_of(sweep)) <= clear) {
    gap.value = std::max(gap.value, 0.0) + sweep.tolerance;
  }
  return time_of_fall(gap);
}

}  // namespace

std::optional<Hit> disc_impact(const Sweep& sweep) {
  const RelativePath path = relative_path(sweep);
  const double closing = -dot(path.offset, path.velocity);
  if (closing <= 0) {
    return std::nullopt;
  }

  const double radii = radii_of(sweep);
  if (!is_within(path, radii + sweep.tolerance)) {
    const bool only_grazes = discriminant(path, radii - sweep.tolerance) <= 0;
    return only_grazes ? std::nullopt : disc_hit(sweep, path, time_to_enter(path, radii));
  }

  // Rounding the positions turns the normal a little, so that sliding can look like closing.
  const double doubt = sweep.tolerance * taxicab_length(path.velocity);
  if (!is_approach(sweep, (closing - doubt) / length(path.offset))) {
    return std::nullopt;
  }
  return disc_hit(sweep, path, is_within(path, radii) ? 0 : time_to_enter(path, radii));
}

Gap disc_gap(const Sweep& sweep) {
  const Separation separation = disc_separation(relative_path(sweep).offset, radii_of(sweep));
  const Vec2 point = (radius_of(sweep.a) + separation.distance / 2) * separation.normal;
  return {separation.distance, separation.normal, point};
}

std::optional<Hit> disc_sinking(const Sweep& sweep, double depth) {
  const RelativePath path = relative_path(sweep);
  const double radius = radii_of(sweep) - depth;
  return disc_hit(sweep, path, is_within(path, radius) ? 0 : time_to_enter(path, radius));
}

std::optional<Hit> disc_entry(const Sweep& sweep, double depth, double early_depth) {
  const RelativePath path = relative_path(sweep);
  const double radii = radii_of(sweep);
  if (is_within(path, radii - early_depth)) {
    return disc_hit(sweep, path, 0);
  }
  if (time_to_enter(path, radii - depth) > duration_of(sweep)) {
    return std::nullopt;
  }
  return disc_hit(sweep, path, time_to_enter(path, radii));
}

std::optional<double> disc_exit(const Sweep& sweep, double depth, double early_depth) {
  const RelativePath path = relative_path(sweep);
  const double radii = radii_of(sweep);
  const bool is_in =
      is_within(path, radii - early_depth) || (is_within(path, radii + sweep.tolerance) &&
                                               time_to_enter(path, radii - early_depth) < infinity);
  if (!is_in) {
    return sweep.span.from;
  }

  const double time = sweep.span.from + time_to_leave(path, radii - depth);
  return time <= sweep.span.to ? std::optional(time) : std::nullopt;
}

std::optional<Hit> wall_impact(const Sweep& sweep) {
  const RelativePath path = relative_path(sweep);
  const Vec2 normal = -sweep.b.geometry->plane_normal();
  const double radius = radius_of(sweep.a);
  const Parabola gap{dot(normal, path.offset) - radius, dot(normal, path.velocity),
                     dot(normal, path.acceleration)};

  const double elapsed = time_to_wall(sweep, gap);
  if (elapsed > duration_of(sweep)) {
    return std::nullopt;
  }
  return Hit{std::min(sweep.span.from + elapsed, sweep.span.to),
             one_point_manifold(radius * normal, {value_at(gap, elapsed), normal})};
}

}  // namespace foretick::detail

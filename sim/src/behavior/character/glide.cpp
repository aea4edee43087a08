#include "behavior/character/glide.hpp"

namespace foretick::detail::walking {
namespace {

/// After this many stops in a tick, the character stays where it is.
constexpr int most_stops = 32;

/// Surfaces whose normals have a product below this crush, rather than squeeze out sideways.
constexpr double opposed = -0.95;

/// The least that a velocity or an acceleration may be along a normal.
struct Limit {
  Vec2 normal{};
  double least = 0;

  [[nodiscard]] bool allows(Vec2 value) const {
    constexpr double rounding = 1e-9;
    return dot(value, normal) >= least - rounding * taxicab_length(value);
  }

  /// Changes `value` along `direction`, by as little as will do.
  [[nodiscard]] Vec2 applied(Vec2 value, Vec2 direction) const {
    return value + (std::max(0.0, least - dot(value, normal)) / dot(direction, normal)) * direction;
  }
};

/// `value` obeys `latest`. If it breaks `earlier`, the character is in the corner of the two.
Vec2 cornered(Vec2 value, const Limit& latest, const Limit& earlier) {
  const double sine = cross(latest.normal, earlier.normal);
  if (earlier.allows(value) || dot(latest.normal, earlier.normal) > -opposed || sine == 0) {
    return value;
  }
  return (earlier.least * perpendicular(latest.normal) -
          latest.least * perpendicular(earlier.normal)) /
         sine;
}

/// A surface that the character is sliding along.
struct Rail {
  const Obstacle* obstacle = nullptr;
  Limit velocity{};
  Limit acceleration{};
};

/// A path that bends along each surface it meets.
class Glide {
 public:
  Glide(Surroundings& around, Place& place, Motion& motion)
      : around_(around), figure_(around.figure()), place_(place), motion_(motion) {}

  std::optional<Stop> next_stop(double until, OneWay heeded) {
    if (++stops_ > most_stops) {
      place_.time = until;
      return std::nullopt;
    }

    const double start = place_.time;
    const std::optional<Stop> stop =
        around_.sweep(place_, motion_.velocity, motion_.acceleration, until, heeded, crushers_);
    motion_.velocity += (place_.time - start) * motion_.acceleration;
    return stop;
  }

  /// Changes the motion along `direction`, so that it no longer closes on the surface.
  void deflect(const Stop& stop, Vec2 direction) {
    const Surface& surface = stop.surface;
    around_.touch(surface);
    if (surface.scree) {
      follow(rail_of(stop, *surface.scree), *surface.scree);
    }

    const Rail rail = rail_of(stop, surface.normal);
    follow(rail, direction);
    if (last_ && is_crushed_between(rail, *last_)) {
      yield_to_slower(rail);
      return;
    }

    if (last_) {
      motion_.velocity = cornered(motion_.velocity, rail.velocity, last_->velocity);
      motion_.acceleration = cornered(motion_.acceleration, rail.acceleration, last_->acceleration);
    }
    last_ = rail;
  }

 private:
  static Rail rail_of(const Stop& stop, Vec2 normal) {
    const Obstacle* obstacle = stop.surface.obstacle;
    return {obstacle,
            {normal, dot(stop.velocity, normal)},
            {normal, dot(obstacle->shape.segment.acceleration, normal)}};
  }

  /// Steering gives way before momentum does, so walking at a steep slope does not climb it.
  void follow(const Rail& rail, Vec2 direction) {
    const Vec2 normal = rail.velocity.normal;
    const double closing = rail.velocity.least - dot(motion_.velocity, normal);
    const double steered = -motion_.steering * figure_.level_of(normal);
    if (closing > 0 && steered > 0 && std::abs(figure_.level_of(normal)) > wall_upright) {
      const double lost = motion_.steering * std::min(1.0, closing / steered);
      motion_.steering -= lost;
      motion_.velocity -= lost * figure_.side;
    }

    motion_.velocity = rail.velocity.applied(motion_.velocity, direction);
    motion_.acceleration = rail.acceleration.applied(motion_.acceleration, direction);
  }

  [[nodiscard]] bool is_crushed_between(const Rail& a, const Rail& b) const {
    return dot(a.velocity.normal, b.velocity.normal) < opposed &&
           a.velocity.least + b.velocity.least > 0 && !b.velocity.allows(motion_.velocity);
  }

  /// The faster of two crushing obstacles passes into the character, which is thus never forced
  /// through a wall.
  void yield_to_slower(const Rail& rail) {
    const bool is_faster = rail.velocity.least > last_->velocity.least;
    crushers_.push_back(is_faster ? rail.obstacle : last_->obstacle);
    last_ = is_faster ? *last_ : rail;
    follow(*last_, last_->velocity.normal);
  }

  Surroundings& around_;
  const Figure& figure_;
  Place& place_;
  Motion& motion_;
  std::optional<Rail> last_;
  std::vector<const Obstacle*> crushers_;
  int stops_ = 0;
};

/// The motion that takes the point of the ground under the character to where it is at `until`.
Motion carriage(const Surface& ground, double from, double until) {
  const Obstacle& floor = *ground.obstacle;
  const Segment& segment = floor.shape.segment;
  Motion motion{velocity_at(segment, from), segment.acceleration};
  if (turns(segment)) {
    const Vec2 arm = ground.point - pivot_of(floor, from);
    const Rotation turn = rotation_of(angle_at(segment, until) - angle_at(segment, from));
    motion.velocity += (rotate(turn, arm) - arm) / (until - from);
  }
  return motion;
}

/// Were it to pass into a riser, a character that flies at a one-way ramp of pixels would fall
/// through the ramp.
bool hop_over(Surroundings& around, Place& place, const Surface& riser) {
  const Figure& figure = around.figure();
  const double lift = figure.height_of(riser.point - place.position - figure.sole) + figure.skin;
  return lift > 0 && !around.cast(place, lift * figure.up);
}

}  // namespace

std::optional<Surface> fly(Surroundings& around, Place& place, Motion& motion, double until) {
  const Figure& figure = around.figure();
  Glide glide(around, place, motion);
  while (const std::optional<Stop> stop = glide.next_stop(until, OneWay::faces_and_risers)) {
    const Surface& surface = stop->surface;
    if (surface.is_riser && hop_over(around, place, surface)) {
      continue;
    }

    // The edge of a step does not cut short a jump that brushes it.
    const bool is_rising = figure.height_of(motion.velocity - stop->velocity) > 0;
    if (surface.is_footing && (!is_rising || figure.is_walkable(surface.normal))) {
      return surface;
    }
    glide.deflect(*stop, surface.normal);
  }
  return std::nullopt;
}

std::optional<Vec2> ride(Surroundings& around, Place& place, const Surface& ground, double until) {
  if (place.time >= until) {
    return std::nullopt;
  }

  const Figure& figure = around.figure();
  Motion motion = carriage(ground, place.time, until);
  Glide glide(around, place, motion);
  bool is_pushed = false;
  while (const std::optional<Stop> stop = glide.next_stop(until, OneWay::faces)) {
    // A floor lifts the character straight up, or it would creep down one that tilts.
    const Surface& surface = stop->surface;
    const bool lifts = surface.is_footing && figure.is_walkable(surface.normal);
    glide.deflect(*stop, lifts ? figure.up : surface.normal);
    is_pushed = is_pushed || !lifts;
  }
  return is_pushed ? std::optional(motion.velocity) : std::nullopt;
}

}  // namespace foretick::detail::walking

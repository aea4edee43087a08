// The character rests a skin away from a surface, but is stopped only by what it would come within
// half a skin of, and is then backed off. So it slides over the inner edges of a floor or a wall.

#include "behavior/character/surroundings.hpp"

#include "narrowphase/advancement.hpp"

namespace foretick::detail::walking {
namespace {

// These are in skins.
constexpr double touching = 1.5;
constexpr double stopping = 0.5;
constexpr double precision = 1.0 / 256;
constexpr double least_progress = 1.0 / 8;

/// Room for the probes that tell a surface from an inner edge.
constexpr double probing = 8;

/// An obstacle's motion from `time` on, or its pose then, as a segment that starts at zero.
Segment segment_from(const Obstacle& obstacle, double time, bool is_frozen) {
  const Segment& whole = obstacle.shape.segment;
  if (is_frozen) {
    return {.pose = pose_of(obstacle, time)};
  }
  return {.pose = pose_of(obstacle, time),
          .angle = angle_at(whole, time),
          .velocity = velocity_at(whole, time),
          .spin = spin_at(whole, time),
          .acceleration = whole.acceleration,
          .spin_acceleration = whole.spin_acceleration};
}

/// Contains the character's path as seen by an obstacle, which is taken to stay where it starts.
Aabb region_seen(const Figure& figure, const Sweep& sweep) {
  const Segment& own = sweep.a.segment;
  const Segment& other = sweep.b.segment;
  const Aabb path = path_bounds(own.velocity - other.velocity,
                                own.acceleration - other.acceleration, sweep.span.to);
  const Aabb region =
      inflated(dragged(shifted(figure.bounds, own.pose.position), path), touching * figure.skin);
  if (!turns(other)) {
    return region;
  }

  const Vec2 pivot = to_world(other.pose, sweep.b.geometry->measures().centroid);
  return inflated(region, reach_of(region, pivot) * swing_of(other, sweep.span));
}

/// When two pieces first come too close, if that is no later than `until`.
std::optional<double> time_of_stop(const PairMotion& motion, PiecePair pieces, double skin,
                                   bool is_one_way, double until) {
  const Standing start(motion, pieces, 0);
  const double distance = start.separation.distance;
  if (is_one_way && distance < -skin) {
    return std::nullopt;
  }
  const double goal = std::min(stopping * skin, distance - precision * skin);
  return time_of_approach(motion, pieces, start, goal, until);
}

/// Goes back along the path to where the gap was a skin. What is left of a move that gains next to
/// nothing is dropped, so that a character at rest keeps its bits.
double backed_off(const Stop& stop, Vec2 velocity, double skin) {
  const double closing = dot(stop.velocity - velocity, stop.surface.normal);
  if (closing <= 0) {
    return stop.elapsed;
  }
  const double elapsed = stop.elapsed - (skin - stop.surface.distance) / closing;
  return elapsed * closing < least_progress * skin ? 0 : elapsed;
}

}  // namespace

struct Surroundings::Move {
  Segment path;
  double start;
  double duration;
  bool is_instant;
  OneWay heeded;

  [[nodiscard]] std::optional<Stop> stop_at(const Senses& senses, const Obstacle& obstacle,
                                            PiecePair pieces, double elapsed) const {
    const double time = is_instant ? start : start + elapsed;
    const Pose pose = pose_at(path, {}, elapsed);
    const Convex own(*senses.figure.geometry, pieces.a, pose);
    const Convex piece(*obstacle.shape.geometry, pieces.b, pose_of(obstacle, time));

    const Arrival arrival = is_instant ? Arrival::on_foot : Arrival::in_flight;
    const std::optional<Surface> surface = senses.surface_of(
        {obstacle, time, pose.position, own, piece, separation_of(own, piece), arrival});
    if (!surface || (surface->is_riser && heeded != OneWay::faces_and_risers)) {
      return std::nullopt;
    }
    return Stop{elapsed, *surface,
                is_instant ? Vec2{} : velocity_of(obstacle, surface->point, time)};
  }

  /// Replaces `first` if this obstacle stops the move sooner.
  void meet(const Senses& senses, const Obstacle& obstacle, std::optional<Stop>& first) const {
    const Figure& figure = senses.figure;
    const Sweep sweep{{figure.geometry, path},
                      {obstacle.shape.geometry, segment_from(obstacle, start, is_instant)},
                      {0, duration},
                      precision * figure.skin};
    const PairMotion motion(sweep);

    const auto meet_pair = [&](PiecePair pieces) {
      const std::optional<double> elapsed =
          time_of_stop(motion, pieces, figure.skin, obstacle.one_way.has_value(),
                       first ? first->elapsed : duration);
      if (elapsed && (!first || *elapsed < first->elapsed)) {
        const std::optional<Stop> stop = stop_at(senses, obstacle, pieces, *elapsed);
        first = stop ? stop : first;
      }
    };
    for_each_piece_in(
        {sweep.b.geometry, sweep.b.segment.pose}, region_seen(figure, sweep),
        [&](std::uint32_t piece) {
          for_each_own_piece(figure, [&](std::uint32_t own) { meet_pair({own, piece}); });
        });
  }
};

Aabb Surroundings::claim(const Aabb& path) {
  const Aabb box = dragged(figure().bounds, path);
  reached_ = merged(reached_, inflated(box, probing * figure().skin));
  return inflated(box, touching * figure().skin);
}

std::span<const Surface> Surroundings::survey(const Place& place) {
  if (surveyed_ && surveyed_->position == place.position &&
      (surveyed_->time == place.time || std::ranges::none_of(obstacles(), moves))) {
    return surfaces_;
  }
  surveyed_ = place;
  surfaces_.clear();

  const double skin = figure().skin;
  const Aabb region = claim({place.position, place.position});
  for_each_own_piece(figure(), [&](std::uint32_t own_number) {
    const Convex own(*figure().geometry, own_number, {place.position, figure().rotation});
    for (const Obstacle& obstacle : obstacles()) {
      const Placed shape{obstacle.shape.geometry, pose_of(obstacle, place.time)};
      for_each_piece_in(shape, region, [&](std::uint32_t number) {
        const Convex piece(*shape.geometry, number, shape.pose);
        const Separation gap = separation_of(own, piece);
        if (gap.distance > touching * skin || (obstacle.one_way && gap.distance < -skin)) {
          return;
        }
        if (const std::optional<Surface> surface = senses_.surface_of(
                {obstacle, place.time, place.position, own, piece, gap, Arrival::already_there})) {
          surfaces_.push_back(*surface);
        }
      });
    }
  });
  return surfaces_;
}

std::optional<Stop> Surroundings::first_stop(const Move& move,
                                             std::span<const Obstacle* const> ignored) {
  const Segment& path = move.path;
  claim(shifted(path_bounds(path.velocity, path.acceleration, move.duration), path.pose.position));
  const bool is_still = path.velocity == Vec2{} && path.acceleration == Vec2{};

  std::optional<Stop> first;
  for (const Obstacle& obstacle : obstacles()) {
    const bool is_heeded = (!obstacle.one_way || move.heeded != OneWay::nothing) &&
                           std::ranges::find(ignored, &obstacle) == ignored.end();
    if (is_heeded && (!is_still || moves(obstacle))) {
      move.meet(senses_, obstacle, first);
    }
  }

  if (first) {
    first->elapsed = backed_off(*first, velocity_at(path, first->elapsed), figure().skin);
  }
  return first;
}

std::optional<Stop> Surroundings::cast(Place& place, Vec2 offset, OneWay heeded,
                                       std::span<const Obstacle* const> ignored) {
  const Segment path{.pose = {place.position, figure().rotation}, .velocity = offset};
  const std::optional<Stop> stop = first_stop({path, place.time, 1, true, heeded}, ignored);
  place.position += (stop ? stop->elapsed : 1) * offset;
  return stop;
}

std::optional<Stop> Surroundings::sweep(Place& place, Vec2 velocity, Vec2 acceleration,
                                        double until, OneWay heeded,
                                        std::span<const Obstacle* const> ignored) {
  const Segment path{.pose = {place.position, figure().rotation},
                     .velocity = velocity,
                     .acceleration = acceleration};
  const double duration = until - place.time;
  const std::optional<Stop> stop = first_stop({path, place.time, duration, false, heeded}, ignored);

  place.position += travel_at(path, stop ? stop->elapsed : duration);
  place.time = stop ? std::min(place.time + stop->elapsed, until) : until;
  return stop;
}

void Surroundings::touch(const Surface& surface) {
  const Touch touch{surface.obstacle->id, surface.point, surface.normal, surface.part};
  const auto slot = std::ranges::lower_bound(touches_, touch.id, {}, &Touch::id);
  if (slot != touches_.end() && slot->id == touch.id) {
    *slot = touch;
  } else {
    touches_.insert(slot, touch);
  }
}

}  // namespace foretick::detail::walking

#include "behavior/character/walker.hpp"

#include "behavior/character/escape.hpp"
#include "behavior/character/gait.hpp"
#include "behavior/character/glide.hpp"
#include "narrowphase/manifold.hpp"
#include "state/profile.hpp"

namespace foretick::detail {
namespace walking {
namespace {

/// How many skins under a one-way floor a drop starts.
constexpr double drop_skins = 4;

/// How fast a surface runs along itself, if it does.
std::optional<Vec2> belt_velocity(const Surface& surface) {
  const Profile* belt = surface.obstacle->belt;
  const double speed = belt != nullptr ? belt->material_of(surface.part).surface_speed : 0;
  return speed != 0 ? std::optional(-speed * perpendicular(surface.face)) : std::nullopt;
}

/// One tick of one character, among obstacles that are already known.
class Tick {
 public:
  Tick(const Walker& walker, double dt, Surroundings& around)
      : walker_(walker), dt_(dt), around_(around), figure_(around.figure()) {}

  Stride run() {
    if (walker_.dropping) {
      around_.drop_through(obstacle_named(walker_.ground));
    }
    if (!escape(around_, place_)) {
      return buried_stride();
    }

    find_ground();
    obey_commands();
    if (!ground_) {
      const Vec2 start = place_.position;
      ground_ = fly(around_, place_, motion_, dt_);
      advance_ = figure_.level_of(place_.position - start) * figure_.side;
    }
    if (ground_) {
      go_on_foot();
    }
    return stride();
  }

 private:
  [[nodiscard]] const Obstacle* obstacle_named(EntityId id) const {
    const auto found = std::ranges::find(around_.obstacles(), id, &Obstacle::id);
    return found == around_.obstacles().end() ? nullptr : &*found;
  }

  [[nodiscard]] Vec2 velocity_under(const Surface& ground) const {
    const Vec2 velocity = velocity_of(*ground.obstacle, ground.point, place_.time);
    const std::optional<Vec2> belt = belt_velocity(ground);
    return belt ? velocity + *belt : velocity;
  }

  /// While it climbs out it keeps with its last ground, which might otherwise rise past it.
  Stride buried_stride() {
    Vec2 velocity;
    if (const Obstacle* ground = obstacle_named(walker_.ground); ground && moves(*ground)) {
      velocity = velocity_of(*ground, place_.position, 0);
      around_.cast(place_, dt_ * velocity, OneWay::faces, {&ground, 1});
    }
    return {.displacement = place_.position, .velocity = velocity, .ground = walker_.ground};
  }

  void find_ground() {
    motion_ = {walker_.velocity + (walker_.walk - walker_.steering) * figure_.side, walker_.gravity,
               walker_.walk};
    ground_ =
        footing_at(around_, place_, walker_.grounded ? obstacle_named(walker_.ground) : nullptr);
    if (!ground_ && walker_.grounded && walker_.cling > 0) {
      ground_ = settle(around_, place_, nullptr, walker_.cling, 0);
    }
    if (ground_ && !walker_.grounded &&
        figure_.height_of(walker_.velocity - velocity_under(*ground_)) > 0) {
      ground_.reset();
    }
  }

  void obey_commands() {
    if (!ground_) {
      if (walker_.jump && walker_.jumps_in_air) {
        motion_.velocity += (*walker_.jump - figure_.height_of(motion_.velocity)) * figure_.up;
        took_off_ = true;
      }
      return;
    }

    if (walker_.jump) {
      take_off(*walker_.jump);
    } else if (walker_.drop && can_drop()) {
      const double depth = drop_skins * figure_.skin / figure_.height_of(ground_->normal);
      around_.cast(place_, -depth * figure_.up, OneWay::nothing);
      around_.drop_through(ground_->obstacle);
      take_off(0);
    }
  }

  [[nodiscard]] bool can_drop() {
    const auto is_solid_floor = [](const Surface& surface) {
      return surface.is_footing && !surface.obstacle->one_way;
    };
    return !is_solid_floor(*ground_) &&
           std::ranges::none_of(around_.survey(place_), is_solid_floor);
  }

  void take_off(double speed) {
    motion_.velocity = velocity_under(*ground_) + walker_.walk * figure_.side + speed * figure_.up;
    ground_.reset();
    took_off_ = true;
  }

  /// Walks over the ground as it stands now, and then goes with it for the rest of the tick.
  void go_on_foot() {
    around_.drop_through(nullptr);
    const Vec2 before = place_.position;
    const double speed = walker_.walk + figure_.level_of(belt_velocity(*ground_).value_or(Vec2{}));
    const Walk walked = walk(around_, place_, *ground_, speed * (dt_ - place_.time));
    const Surface carrier = walked.ground.value_or(*ground_);
    ground_ = walked.ground;
    advance_ += place_.position - before;

    const Vec2 start = place_.position;
    const std::optional<Vec2> push = ride(around_, place_, carrier, dt_);
    if (ground_ && (moves(*carrier.obstacle) || place_.position != start)) {
      const double run = std::abs(figure_.level_of(place_.position - start));
      const double sway = figure_.thickness * swing_of(carrier.obstacle->shape.segment, {0, dt_});
      ground_ = settle(around_, place_, carrier.obstacle, figure_.step_height + sway, run);
    }

    const Surface& surface = ground_ ? *ground_ : carrier;
    const double grade = figure_.is_walkable(surface.face) ? figure_.grade_of(surface.face) : 0;
    motion_.steering = walked.is_blocked || push ? 0 : walker_.walk;
    const Vec2 carried = walked.is_blocked
                             ? velocity_of(*surface.obstacle, surface.point, place_.time)
                             : velocity_under(surface);
    motion_.velocity =
        push.value_or(carried) + motion_.steering * (figure_.side + grade * figure_.up);
  }

  [[nodiscard]] bool is_still_dropping() const {
    const Obstacle* passed = around_.dropping_through();
    if (passed == nullptr) {
      return false;
    }
    const Placed own{figure_.geometry, {place_.position, figure_.rotation}};
    const Placed floor{passed->shape.geometry, pose_of(*passed, dt_)};
    std::vector<Manifold> manifolds;
    collide(own, floor, figure_.skin, manifolds);
    return !manifolds.empty();
  }

  Stride stride() {
    Stride result{.displacement = place_.position,
                  .velocity = motion_.velocity,
                  .steering = motion_.steering,
                  .took_off = took_off_,
                  .advance = advance_};
    if (ground_) {
      result.grounded = true;
      result.ground = ground_->obstacle->id;
      result.ground_velocity = velocity_under(*ground_);
      touch_floors();
    } else if (is_still_dropping()) {
      result.dropping = true;
      result.ground = around_.dropping_through()->id;
    }

    result.touches = around_.take_touches();
    for (Touch& touch : result.touches) {
      touch.point += walker_.pose.position;
    }
    return result;
  }

  void touch_floors() {
    for (const Surface& surface : around_.survey(place_)) {
      if (surface.is_footing) {
        around_.touch(surface);
      }
    }
    around_.touch(*ground_);
  }

  const Walker& walker_;
  double dt_;
  Surroundings& around_;
  const Figure& figure_;
  Place place_;
  Motion motion_;
  std::optional<Surface> ground_;
  bool took_off_ = false;
  Vec2 advance_;
};

/// The room that a tick takes if nothing shoves the character, and its ground keeps its speed.
Aabb expected_room(const Walker& walker, const Figure& figure, double dt) {
  const Vec2 momentum = walker.velocity - walker.steering * figure.side;
  Aabb path = path_bounds(momentum, walker.gravity, dt);
  if (walker.jump) {
    path = merged(path, path_bounds(momentum + *walker.jump * figure.up, walker.gravity, dt));
  }

  // Surfaces turn a flight aside, but make it no faster.
  const bool is_carried = walker.grounded && momentum != Vec2{};
  if (!walker.grounded || walker.jump || is_carried) {
    path = inflated(path, reach_of(path, {}));
  }

  const Vec2 run = walker.walk * dt * figure.side;
  path = dragged(path, merged({{}, {}}, {run, run}));
  if (walker.walk != 0 || is_carried) {
    const double pace = length(run) + std::abs(figure.level_of(momentum)) * dt;
    const Vec2 climb = (figure.step_height + pace * figure.max_grade) * figure.up;
    path = dragged(path, merged({climb, climb}, {-2 * climb, -2 * climb}));
  }

  constexpr double spare_skins = 16;
  return inflated(dragged(figure.bounds, path), spare_skins * figure.skin);
}

}  // namespace
}  // namespace walking

Stride move_character(const Walker& walker, double dt,
                      FunctionRef<void(const Aabb&, std::vector<Obstacle>&)> find_obstacles) {
  const walking::Figure figure(walker);
  Aabb room = walking::expected_room(walker, figure, dt);
  std::vector<Obstacle> obstacles;

  // The room at least doubles each time, so only a position that is not finite meets this limit.
  constexpr int most_attempts = 64;
  for (int attempt = 1;; ++attempt) {
    obstacles.clear();
    find_obstacles(padded(shifted(room, walker.pose.position)), obstacles);
    for (Obstacle& obstacle : obstacles) {
      obstacle.shape.segment.pose.position -= walker.pose.position;
    }

    walking::Surroundings around(figure, obstacles);
    Stride stride = walking::Tick(walker, dt, around).run();
    if (contains(room, around.reached()) || attempt == most_attempts) {
      stride.free_velocity = walker.velocity + (walker.walk - walker.steering) * figure.side +
                             walker.jump.value_or(0) * figure.up + (dt / 2) * walker.gravity;
      return stride;
    }
    room = merged(room, around.reached());
    room = box_around(center_of(room), room.max - room.min);
  }
}

}  // namespace foretick::detail

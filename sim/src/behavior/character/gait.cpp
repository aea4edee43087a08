#include "behavior/character/gait.hpp"

namespace foretick::detail::walking {
namespace {

/// The character feels for the ground after each pace, of at most this share of its thickness.
constexpr double pace_share = 0.5;
constexpr double most_paces = 256;
constexpr int most_halvings = 3;
constexpr int most_stops_per_pace = 32;

/// Where two floors of one one-way obstacle merge, the lower has no surface of its own. A character
/// that walks in keeps its height for as long as there is solid under its sole.
std::optional<Surface> wading_in(const Figure& figure, const Place& place, const Obstacle& floor) {
  const Vec2 point = place.position + figure.sole - figure.skin * figure.up;
  const Placed shape{floor.shape.geometry, pose_of(floor, place.time)};
  if (!is_solid_at(shape, point - figure.skin * figure.up, figure.skin / 2)) {
    return std::nullopt;
  }
  return Surface{&floor, figure.skin, point, figure.up, figure.up, true};
}

/// Two surfaces that are each too steep to stand on hold up a character that is wedged in between.
std::optional<Surface> wedged_between(const Figure& figure, std::span<const Surface> surfaces) {
  for (const Surface& slope : surfaces) {
    const Vec2 normal = slope.scree.value_or(slope.normal);
    const auto props_up = [&](const Surface& other) {
      const Vec2 opposite = other.scree.value_or(other.normal);
      return figure.level_of(normal) * figure.level_of(opposite) < 0 &&
             figure.height_of(opposite) > -wall_upright;
    };
    if (figure.height_of(normal) >= 2 * wall_upright && std::ranges::any_of(surfaces, props_up)) {
      return Surface{slope.obstacle, slope.distance, slope.point, figure.up, figure.up, true};
    }
  }
  return std::nullopt;
}

/// One pace along the ground.
class Pace {
 public:
  Pace(Surroundings& around, Place& place, const Surface& ground, double distance)
      : around_(around),
        figure_(around.figure()),
        place_(place),
        ground_(ground),
        sign_(distance > 0 ? 1 : -1),
        left_(std::abs(distance)) {
    stand_on(ground);
  }

  Walk take() {
    const double run = left_;
    for (int stops = 0; stops < most_stops_per_pace && left_ > 0 && !is_blocked_; ++stops) {
      advance();
    }
    return {settle(around_, place_, ground_.obstacle, figure_.step_height + risen_, run),
            is_blocked_};
  }

 private:
  void stand_on(const Surface& ground) {
    ground_ = ground;
    grip_ = std::max(0.0, figure_.height_of(ground.point - place_.position - figure_.sole));
    grade_ = figure_.is_walkable(ground.normal) ? sign_ * figure_.grade_of(ground.normal) : 0;

    // Past a corner, the ground need not go on falling as its tangent does.
    grade_ = ground.face == ground.normal ? grade_ : std::max(grade_, 0.0);
  }

  void advance() {
    const Vec2 heading = sign_ * figure_.side + grade_ * figure_.up;
    const std::optional<Stop> stop = around_.cast(place_, left_ * heading, heeded_);
    const double covered = stop ? stop->elapsed * left_ : left_;
    left_ -= covered;
    risen_ += covered * std::max(grade_, 0.0);
    if (!stop) {
      return;
    }

    const Surface& surface = stop->surface;
    if (surface.is_footing && figure_.is_walkable(surface.normal)) {
      stand_on(surface);
    } else if (step_up(std::max(left_, least_step())) || step_up(least_step())) {
      risen_ = 0;
    } else if (surface.is_riser) {
      heeded_ = OneWay::faces;
    } else {
      around_.touch(surface);
      is_blocked_ = true;
    }
  }

  /// However slowly it walks, a step must cross the skin to get over the tread. One this short
  /// also keeps a round foot from rolling on to the step after.
  [[nodiscard]] double least_step() const { return 3 * figure_.skin; }

  /// Goes up, across by `reach` at most, and down, if that ends on footing a step higher at most.
  bool step_up(double reach) {
    Place trial = place_;
    around_.cast(trial, figure_.step_height * figure_.up);
    const double lift = figure_.height_of(trial.position - place_.position);

    const std::optional<Stop> stop = around_.cast(trial, sign_ * reach * figure_.side, heeded_);
    const double covered = stop ? stop->elapsed * reach : reach;
    if (covered < figure_.skin) {
      return false;
    }

    const std::optional<Surface> tread =
        settle(around_, trial, nullptr, lift + risen_ + figure_.step_height, 0);
    if (!tread || figure_.height_of(tread->point - place_.position - figure_.sole) >
                      grip_ + figure_.step_height) {
      return false;
    }

    place_ = trial;
    left_ -= covered;
    stand_on(*tread);
    return true;
  }

  Surroundings& around_;
  const Figure& figure_;
  Place& place_;
  Surface ground_;
  double sign_;
  double left_;       ///< The level distance still to go.
  double grade_ = 0;  ///< The rise of the ground for each unit ahead.
  double grip_ = 0;   ///< How far above the sole the ground touches a round foot.
  double risen_ = 0;  ///< Along slopes, which may have ended on the way.
  OneWay heeded_ = OneWay::faces_and_risers;
  bool is_blocked_ = false;
};

}  // namespace

std::optional<Surface> footing_at(Surroundings& around, const Place& place, const Obstacle* last) {
  const Figure& figure = around.figure();

  // Of floors that are equally near, it keeps to the one it had.
  const auto rank_of = [&](const Surface& surface) {
    return surface.distance - (surface.obstacle == last ? figure.skin / 8 : 0);
  };
  std::optional<Surface> best;
  for (const Surface& surface : around.survey(place)) {
    if (surface.is_footing && (!best || rank_of(surface) < rank_of(*best))) {
      best = surface;
    }
  }
  if (!best && last != nullptr && last->one_way) {
    best = wading_in(figure, place, *last);
  }
  return best ? best : wedged_between(figure, around.survey(place));
}

std::optional<Surface> settle(Surroundings& around, Place& place, const Obstacle* last, double drop,
                              double run) {
  if (const std::optional<Surface> ground = footing_at(around, place, last)) {
    return ground;
  }

  const Figure& figure = around.figure();
  const double reach = drop + run * figure.max_grade + figure.skin;
  Place below = place;
  const std::optional<Stop> stop = around.cast(below, -reach * figure.up);
  if (!stop) {
    return std::nullopt;
  }

  const std::optional<Surface> ground =
      stop->surface.is_footing ? stop->surface : footing_at(around, below, nullptr);
  if (!ground) {
    return std::nullopt;
  }

  const double grade =
      figure.is_walkable(ground->normal) ? figure.grade_of(ground->normal) : figure.max_grade;
  if (stop->elapsed * reach > drop + run * std::abs(grade)) {
    return std::nullopt;
  }
  place = below;
  return ground;
}

Walk walk(Surroundings& around, Place& place, const Surface& ground, double distance) {
  const Figure& figure = around.figure();
  const double needed = std::ceil(std::abs(distance) / (pace_share * figure.thickness));
  int paces = static_cast<int>(std::min(most_paces, needed));
  double pace = distance / std::max(paces, 1);

  Walk result{ground};
  for (int halvings = 0; paces > 0 && result.ground && !result.is_blocked;) {
    Place next = place;
    const Walk taken = Pace(around, next, *result.ground, pace).take();
    if (!taken.ground && halvings < most_halvings) {
      // What seems one long drop may be several short ones.
      ++halvings;
      pace /= 2;
      paces *= 2;
    } else {
      place = next;
      result = taken;
      --paces;
    }
  }

  if (paces > 0 && !result.is_blocked) {
    if (const std::optional<Stop> stop = around.cast(place, paces * pace * figure.side)) {
      around.touch(stop->surface);
      result.is_blocked = true;
    }
  }
  return result;
}

}  // namespace foretick::detail::walking

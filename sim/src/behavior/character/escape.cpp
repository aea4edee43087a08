#include "behavior/character/escape.hpp"

#include "narrowphase/sweep.hpp"

namespace foretick::detail::walking {
namespace {

/// The most that a tick moves the character, as a share of its thickness.
constexpr double escape_share = 0.25;

/// How far to look for a way out, in multiples of the character's reach.
constexpr double search_reaches = 8;

/// A gap of less than this many skins is widened.
constexpr double least_gap = 0.25;

constexpr int most_nudges = 4;

struct Exit {
  Vec2 direction{};
  double distance = infinity;
};

/// Finds the shortest way out of whole obstacles: that out of one piece often leads into the next.
class ExitSearch {
 public:
  ExitSearch(Surroundings& around, const Place& place, std::span<const Obstacle* const> holders)
      : around_(around),
        figure_(around.figure()),
        place_(place),
        holders_(holders),
        range_(search_reaches * figure_.geometry->measures().reach) {}

  /// Of ways that are about as long, the first one tried is kept.
  void consider(Vec2 direction) {
    const double distance = distance_along(direction);
    if (distance >= best_.distance - figure_.skin) {
      return;
    }

    Place trial = place_;
    const double first_move = std::min(distance, escape_share * figure_.thickness);
    if (!around_.cast(trial, first_move * direction, OneWay::faces, holders_)) {
      best_ = {direction, distance};
    }
  }

  [[nodiscard]] const Exit& best() const { return best_; }

 private:
  /// At most the range, so that a character that is buried deeper takes the first way tried.
  [[nodiscard]] double distance_along(Vec2 direction) const {
    const Moving own{figure_.geometry,
                     {.pose = {place_.position, figure_.rotation}, .velocity = direction}};
    double distance = 0;
    for (const Obstacle* holder : holders_) {
      const Moving other{holder->shape.geometry, {.pose = pose_of(*holder, place_.time)}};
      const Sweep sweep{own, other, {0, range_}, figure_.skin / 256};
      distance = std::max(distance, time_of_exit(sweep).value_or(range_));
    }
    return distance;
  }

  Surroundings& around_;
  const Figure& figure_;
  const Place& place_;
  std::span<const Obstacle* const> holders_;
  double range_;
  Exit best_;
};

/// False if there is further to go. A character with no way out is left to move as it can.
bool leave_solids(Surroundings& around, Place& place) {
  const Figure& figure = around.figure();
  std::vector<const Obstacle*> holders;
  Surface deepest;
  for (const Surface& surface : around.survey(place)) {
    if (surface.distance < -figure.skin) {
      deepest = surface.distance < deepest.distance ? surface : deepest;
      if (holders.empty() || holders.back() != surface.obstacle) {
        holders.push_back(surface.obstacle);
      }
    }
  }
  if (holders.empty()) {
    return true;
  }

  ExitSearch search(around, place, holders);
  for (const Vec2 direction : {figure.up, figure.side, -figure.side, -figure.up, deepest.normal}) {
    search.consider(direction);
  }

  const Exit& exit = search.best();
  const double most = escape_share * figure.thickness;
  place.position += std::min(exit.distance, most) * exit.direction;
  return exit.distance <= most || exit.distance == infinity;
}

void restore_skin(Surroundings& around, Place& place) {
  const double skin = around.figure().skin;
  for (int nudges = 0; nudges < most_nudges; ++nudges) {
    const std::span<const Surface> surfaces = around.survey(place);
    const auto close = std::ranges::find_if(surfaces, [&](const Surface& surface) {
      return surface.distance >= -skin && surface.distance < least_gap * skin;
    });
    if (close == surfaces.end() || around.cast(place, (skin - close->distance) * close->normal)) {
      return;
    }
  }
}

}  // namespace

bool escape(Surroundings& around, Place& place) {
  if (!leave_solids(around, place)) {
    return false;
  }
  restore_skin(around, place);
  return true;
}

}  // namespace foretick::detail::walking

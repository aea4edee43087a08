#include "state/rules.hpp"

#include "math/digest.hpp"
#include "math/range_check.hpp"
#include "state/script.hpp"

namespace foretick::detail {
namespace {

/// A pair is tested once for each way that it meets on the torus, so this bounds that work.
constexpr double max_images_of_a_shape = 4096;

void check_bounds(const Bounds& bounds) {
  check_position("bounds.min", bounds.min);
  check_position("bounds.max", bounds.max);
  check_range("bounds.edge", static_cast<int>(bounds.edge), 0, static_cast<int>(Edge::destroy));
  if (bounds.max.x <= bounds.min.x || bounds.max.y <= bounds.min.y) {
    throw Error(ErrorCode::invalid_argument, "bounds.max",
                "must exceed bounds.min on both axes, but is [" + to_text(bounds.max.x) + ", " +
                    to_text(bounds.max.y) + "]");
  }
}

std::vector<Wall> walls_of(const Bounds& bounds) {
  std::vector<Wall> walls;
  const auto add = [&](Vec2 position, Vec2 inward) {
    walls.push_back(
        {id_limit + walls.size(), position, inward, Profile(Geometry::half_plane(inward))});
  };
  add({bounds.min.x, 0}, {1, 0});
  add({bounds.max.x, 0}, {-1, 0});
  add({0, bounds.min.y}, {0, 1});
  add({0, bounds.max.y}, {0, -1});
  return walls;
}

}  // namespace

Rules::Rules(const Settings& given, BehaviorRegistry registry)
    : settings(given),
      behaviors(std::move(registry)),
      domain{{-max_coordinate, -max_coordinate}, {max_coordinate, max_coordinate}},
      interior(domain),
      layer_pairs(given.layer_pairs),
      digest(digest_of(given.tick_rate, given.gravity, given.seed, given.sleep)) {
  check_range("tick_rate", settings.tick_rate, 1, max_tick_rate);
  check_range("gravity", settings.gravity, max_acceleration);
  dt = 1.0 / settings.tick_rate;
  gravity_strength = length(settings.gravity);
  up = gravity_strength > 0 ? -settings.gravity / gravity_strength : Vec2{};
  if (!layer_pairs.empty()) {
    digest = digest_of(digest, layer_pairs.digest());
  }
  if (!settings.bounds) {
    return;
  }

  const Bounds& bounds = *settings.bounds;
  check_bounds(bounds);
  digest = digest_of(digest, bounds.min, bounds.max, bounds.edge);
  interior = {bounds.min, bounds.max};
  if (bounds.edge == Edge::bounce) {
    walls = walls_of(bounds);
    return;
  }
  domain = interior;
  if (bounds.edge == Edge::wrap) {
    torus = interior;
  }
}

void Rules::check_fits(const Profile& profile) const {
  if (profile.script) {
    profile.script->check_needs(behaviors, [this](const Profile& child) { check_fits(child); });
  }
  if (!torus) {
    return;
  }
  const Vec2 period = torus->max - torus->min;
  const double across = 2 * profile.whole().measures().reach;
  if ((1 + across / period.x) * (1 + across / period.y) > max_images_of_a_shape) {
    throw Error(ErrorCode::invalid_argument, "shape",
                "is " + to_text(across) + " across, which is many times the size of the " +
                    to_text(period.x) + " by " + to_text(period.y) +
                    " bounds that it would wrap in");
  }
}

}  // namespace foretick::detail

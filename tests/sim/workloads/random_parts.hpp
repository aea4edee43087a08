#pragma once

// The values and single entities that random worlds are made of. Draws that share an expression
// must stand in braces, since compilers differ in the order that they work out arguments in.

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "foretick/entity.hpp"
#include "workloads/random.hpp"

namespace foretick::workloads {

/// Every length that it makes is a multiple of `unit`, and every mass of its square.
class RandomParts {
 public:
  /// For a loose crowd of `count`, in a square that has a corner at the origin.
  RandomParts(std::uint64_t seed, std::size_t count, double unit)
      : random_(seed),
        count_(count),
        unit_(unit),
        side_(std::max(12.0, 3.5 * std::sqrt(static_cast<double>(count)))) {}

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] double unit() const { return unit_; }

  /// Of the crowd's square, in units.
  [[nodiscard]] double side() const { return side_; }

  std::size_t below(std::size_t limit) { return random_.below(limit); }
  bool chance(double share) { return uniform(0, 1) < share; }
  Vec2 direction() { return random_.direction(); }
  double uniform(double low, double high) { return random_.uniform(low, high); }
  double length(double low, double high) { return unit_ * uniform(low, high); }
  Vec2 vector(double most) { return {length(-most, most), length(-most, most)}; }
  Vec2 place() { return {length(0, side_), length(0, side_)}; }
  double restitution() { return std::array{0.0, 0.0, 0.5, 1.0}[below(4)]; }
  std::string layer() { return std::array{"default", "red", "blue"}[below(3)]; }

  std::optional<std::vector<std::string>> some_layers() {
    return chance(0.8) ? std::nullopt : std::optional(std::vector{layer(), layer()});
  }

  Inputs inputs() { return {{chance(0.5) ? "push" : "spin", uniform(-5, 5)}}; }

  Area area() {
    const Vec2 corner{length(0, side_ - 3), length(0, side_ - 3)};
    return {corner, {corner.x + length(0, 3), corner.y + length(0, 3)}};
  }

  /// Any one rule. Only what is red sets it off, so a body can rest with it and shots do not breed.
  OnHit hit_rule() {
    OnHit rule{.layers = std::vector<std::string>{"red"}};
    const std::size_t choice = below(3);
    if (choice == 0) {
      rule.destroy = true;
    } else if (choice == 1) {
      rule.respawn = area();
    } else {
      rule.spawn = shot();
    }
    return rule;
  }

  Shape shape(bool may_lack_mass) {
    const double size = chance(0.03) ? length(2, 3) : length(0.3, 0.8);
    switch (below(may_lack_mass ? 13 : 10)) {
      case 0:
        return Radial{size, 2 * size};
      case 1:
        return Ellipse{2 * size, size};
      case 2:
        return Capsule{{-size, 0}, {size / 2, size / 4}, size / 2};
      case 3:
        return Polygon{{{0, 0}, {2 * size, 0}, {2 * size, size}, {size, size / 2}, {0, size}}};
      case 4:
        return Compound{{{Circle{size / 2}, {size, 0}}, {Box{2 * size, size / 2}, {}, 0.2}}};
      case 5:
      case 6:
        return Box{size, length(0.4, 1.6)};
      case 10:
      case 11:
        return Chain{{{-2 * size, size}, {-size, 0}, {size, 0}, {2 * size, size}}};
      case 12:
        return Mask{Bitmap::from_text({"###.#", "#####", ".#.##", "##..#"}), size / 2};
      default:
        return Circle{size};
    }
  }

  Target target() {
    const std::optional<double> range = chance(0.5) ? std::optional(length(2, 9)) : std::nullopt;
    return chance(0.5) ? Target{1 + below(count_), {}, range} : Target{0, layer(), range};
  }

  /// Short-lived, so that worlds stay small. Some home, emit or leave something behind in turn.
  EntitySpec shot() {
    EntitySpec made{.shape = Circle{length(0.1, 0.3)},
                    .position = {length(0.5, 1.5), 0},
                    .motion = chance(0.6) ? Motion::kinematic : Motion::dynamic,
                    .sensor = chance(0.3),
                    .layer = "blue",
                    .group = 3,
                    .on_hit = {chance(0.5)},
                    .lifetime_ms = uniform(0, 250)};
    if (chance(0.25)) {
      made.behaviors = {behavior()};
    } else if (chance(0.1)) {
      made.on_hit.spawn = shot();
    }
    return made;
  }

  /// One that mostly sleeps.
  Behavior light_sleeper() {
    return Custom{std::array{"dozer", "dozer", "mine", "shifter"}[below(4)], {unit_, 0}};
  }

  Behavior behavior() {
    const std::optional<double> turn = chance(0.5) ? std::optional(uniform(0, 9)) : std::nullopt;
    if (chance(0.2)) {
      return light_sleeper();
    }
    switch (below(12)) {
      case 0:
      case 1:
        return Seek{target(), length(1, 9), turn};
      case 2:
        return Flee{target(), length(1, 5), turn};
      case 3:
        return FollowWaypoints{{place(), place()}, length(2, 40), chance(0.5)};
      case 4:
        return Wander{length(1, 5), uniform(0, 20)};
      case 5:
        return Accelerate{length(-9, 9), uniform(-3, 3), length(3, 9)};
      case 6:
      case 7:
        return Emit{shot(),
                    static_cast<Pattern>(below(4)),
                    1 + static_cast<int>(below(3)),
                    length(2, 30),
                    uniform(150, 400),
                    uniform(-3, 3),
                    uniform(0, 2),
                    uniform(-1, 1),
                    target()};
      default:
        return Custom{std::array{"scout", "gossip", "brittle", "puppet", "feeler"}[below(5)],
                      {unit_, 0}};
    }
  }

  std::vector<Behavior> behaviors(double share) {
    if (!chance(share)) {
      return {};
    }
    return chance(0.7) ? std::vector{behavior()} : std::vector{behavior(), behavior()};
  }

  EntitySpec entity(EntityId id) {
    EntitySpec made = chance(0.04) ? character(id, place()) : body(id);
    made.user_data = below(count_);
    made.behaviors = behaviors(0.2);
    made.inputs = chance(0.2) ? inputs() : Inputs();
    if (chance(0.06)) {
      made.lifetime_ms = uniform(0, 2500);
    }
    if (chance(0.3)) {
      made.impact_threshold = unit_ * unit_ * length(0, 2);
    }
    if (chance(0.06)) {
      made.one_way = random_.direction();
    }
    if (chance(0.04)) {
      made.on_hit.spawn = shot();
      made.on_hit.layers =
          std::vector<std::string>{"red", "default"};  // Never a shot, or they would breed.
    }
    if (chance(0.04) && !made.on_hit.destroy) {
      made.on_hit.respawn = area();
    }
    return made;
  }

  EntitySpec character(EntityId id, Vec2 position) {
    return {.id = id,
            .shape = chance(0.5) ? Shape(Box{unit_ / 2, unit_}) : Circle{unit_ / 2},
            .position = position,
            .motion = Motion::character,
            .layer = layer(),
            .character = {uniform(0.5, 1), length(0, 0.5), length(-2, 2),
                          chance(0.5) ? std::optional(length(0, 30) * unit_ * unit_) : std::nullopt,
                          chance(0.5), chance(0.7)}};
  }

  EntitySpec body(EntityId id) {
    const Motion motion = chance(0.7)   ? Motion::dynamic
                          : chance(0.6) ? Motion::kinematic
                                        : Motion::fixed;
    return {.id = id,
            .shape = shape(motion != Motion::dynamic),
            .position = place(),
            .velocity = chance(0.15) ? Vec2{} : vector(chance(0.05) ? 150 : 5),
            .angle = uniform(-3, 3),
            .angular_velocity = chance(0.5) ? 0 : uniform(-4, 4),
            .motion = motion,
            .density = uniform(0.5, 4),
            .gravity_scale = chance(0.9) ? 1 : uniform(-1, 2),
            .linear_damping = chance(0.8) ? 0 : uniform(0, 3),
            .angular_damping = chance(0.8) ? 0 : uniform(0, 3),
            .fixed_rotation = chance(0.1),
            .restitution = restitution(),
            .friction = chance(0.3) ? 0 : uniform(0.2, 1),
            .sensor = chance(0.1),
            .layer = layer(),
            .collides_with = some_layers(),
            .group = chance(0.9) ? 0 : static_cast<std::int32_t>(1 + below(2)),
            .collidable = chance(0.97),
            .on_hit = {chance(0.08), some_layers()}};
  }

 private:
  Random random_;
  std::size_t count_;
  double unit_;
  double side_;
};

}  // namespace foretick::workloads

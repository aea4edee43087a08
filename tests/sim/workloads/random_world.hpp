#pragma once

// Seeded worlds and commands that draw on every feature. The law tests and the timeline's
// differential test all run on these, so a new feature is added here.

#include <array>
#include <string>
#include <vector>

#include "foretick/world.hpp"
#include "workloads/random.hpp"

namespace foretick::workloads {

struct Scenario {
  Settings settings{};
  std::vector<EntitySpec> entities{};
  std::vector<Command> commands{};

  [[nodiscard]] World world(const Options& options = {}) const {
    World made(settings, options);
    for (const EntitySpec& entity : entities) {
      made.spawn(entity);
    }
    made.schedule(commands);
    return made;
  }
};

/// Every length that it makes is a multiple of `unit`, and every mass of its square.
class RandomWorld {
 public:
  RandomWorld(std::uint64_t seed, std::size_t count, double unit = 1)
      : random_(seed),
        count_(count),
        unit_(unit),
        side_(3.5 * std::sqrt(static_cast<double>(count))) {}

  /// A loose crowd, with a heap on a tiled ledge, and commands for the first `ticks`.
  Scenario scenario(Tick ticks) {
    Scenario made{settings()};
    for (EntityId id = 1; id <= count_; ++id) {
      made.entities.push_back(entity(id));
    }
    add_heap(made.entities);
    last_id_ = made.entities.size();
    for (Tick i = 0; i < ticks / 2; ++i) {
      made.commands.push_back(command(static_cast<Tick>(below(static_cast<std::size_t>(ticks)))));
    }
    return made;
  }

  /// It has a name of its own. Its target may be gone, or not yet spawned.
  Command command(Tick tick) {
    const auto source = static_cast<std::uint32_t>(1 + below(3));
    return {tick, source, ++sequence_, 0, action()};
  }

  Action action() {
    const EntityId id = 1 + below(last_id_ + 5);
    switch (below(13)) {
      case 0:
        return Spawn{entity(0)};
      case 1:
        return Spawn{entity(chance(0.5) ? id : last_id_ + 1 + below(5))};
      case 2:
        return Destroy{id};
      case 3:
        return SetPosition{id, place()};
      case 4:
        return SetAngle{id, uniform(-4, 4)};
      case 5:
        return SetAngularVelocity{id, uniform(-9, 9)};
      case 6:
        return ApplyImpulse{id, vector(2 * unit_ * unit_)};
      case 7:
        return ApplyForce{id, vector(9 * unit_ * unit_), place()};
      case 8:
        return ApplyTorque{id, uniform(-9, 9) * unit_ * unit_ * unit_ * unit_};
      case 9:
        return SetShape{id, shape(chance(0.3))};
      case 10:
        return SetMaterial{id, {}, uniform(0.5, 9), restitution(), uniform(0, 1)};
      case 11:
        return SetFilter{id, layer(), some_layers(), 0, chance(0.8)};
      default:
        return SetVelocity{id, vector(9)};
    }
  }

  std::size_t below(std::size_t limit) { return random_.below(limit); }
  bool chance(double share) { return uniform(0, 1) < share; }

 private:
  double uniform(double low, double high) { return random_.uniform(low, high); }
  double length(double low, double high) { return unit_ * uniform(low, high); }
  Vec2 vector(double most) { return {length(-most, most), length(-most, most)}; }
  Vec2 place() { return {length(0, side_), length(0, side_)}; }
  double restitution() { return std::array{0.0, 0.0, 0.5, 1.0}[below(4)]; }
  std::string layer() { return std::array{"default", "red", "blue"}[below(3)]; }

  std::optional<std::vector<std::string>> some_layers() {
    return chance(0.8) ? std::nullopt : std::optional(std::vector{layer(), layer()});
  }

  Settings settings() {
    Settings made{.tick_rate = std::array{30, 60, 60}[below(3)],
                  .gravity = {0, chance(0.6) ? -10 * unit_ : 0}};
    if (const std::size_t edge = below(5); edge < 4) {
      made.bounds = {{0, 0},
                     {side_ * unit_, side_ * unit_},
                     std::array{Edge::bounce, Edge::bounce, Edge::wrap, Edge::destroy}[edge]};
    }
    return made;
  }

  Shape shape(bool may_be_chain) {
    const double size = chance(0.03) ? length(2, 3) : length(0.3, 0.8);
    switch (below(may_be_chain ? 12 : 10)) {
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
      default:
        return Circle{size};
    }
  }

  EntitySpec entity(EntityId id) {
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

  /// Stacks that fall asleep, unless something finds them first. Some tiles break when hit.
  void add_heap(std::vector<EntitySpec>& entities) {
    const Vec2 corner{length(1, side_ / 2), length(1, side_ / 2)};
    for (int column = 0; column < 4; ++column) {
      const double x = corner.x + column * unit_;
      entities.push_back({.id = entities.size() + 1,
                          .shape = Box{unit_, unit_},
                          .position = {x, corner.y},
                          .motion = Motion::fixed,
                          .on_hit = {chance(0.3), std::vector<std::string>{"red"}}});
      for (int row = 1; row <= 1 + column % 3; ++row) {
        entities.push_back({.id = entities.size() + 1,
                            .shape = Box{unit_, unit_},
                            .position = {x, corner.y + row * unit_}});
      }
    }
  }

  Random random_;
  std::size_t count_;
  double unit_;
  double side_;
  EntityId last_id_ = 0;
  std::uint64_t sequence_ = 0;
};

}  // namespace foretick::workloads

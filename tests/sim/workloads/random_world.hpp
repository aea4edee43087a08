#pragma once

// Seeded worlds and commands that draw on every feature. The law tests and the timeline's
// differential test all run on these, so a new feature is added here.

#include <array>
#include <string>
#include <vector>

#include "foretick/world.hpp"
#include "workloads/custom_behaviors.hpp"
#include "workloads/random.hpp"
#include "workloads/random_joints.hpp"

namespace foretick::workloads {

struct Scenario {
  Settings settings{};
  std::vector<EntitySpec> entities{};
  std::vector<Command> commands{};
  std::vector<JointSpec> joints{};

  [[nodiscard]] World world(Options options = {}) const {
    options.behaviors.add(custom_behaviors());
    World made(settings, options);
    for (const EntitySpec& entity : entities) {
      made.spawn(entity);
    }
    for (const JointSpec& joint : joints) {
      made.add_joint(joint);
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
        joints_(seed, unit),
        count_(count),
        unit_(unit),
        side_(3.5 * std::sqrt(static_cast<double>(count))) {}

  /// A loose crowd, with a heap on a tiled ledge and a small level, and commands for the first
  /// `ticks`.
  Scenario scenario(Tick ticks) {
    Scenario made{settings()};
    for (EntityId id = 1; id <= count_; ++id) {
      made.entities.push_back(entity(id));
    }
    made.joints = joints_.join(made.entities);
    add_heap(made.entities);
    add_level(made.entities);
    last_id_ = made.entities.size();
    for (Tick i = 0; i < ticks / 2; ++i) {
      made.commands.push_back(command(static_cast<Tick>(below(static_cast<std::size_t>(ticks)))));
    }
    return made;
  }

  /// It has a name of its own. Its target may be gone, or not yet spawned.
  Command command(Tick tick) {
    const auto source = static_cast<std::uint32_t>(1 + below(3));
    return {tick, source, ++sequence_, 0, joints_.wants_turn() ? joints_.action() : action()};
  }

  Action action() {
    const EntityId id = 1 + below(last_id_ + 5);
    if (chance(0.3)) {
      return game_action(id);
    }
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

  Inputs inputs() { return {{chance(0.5) ? "push" : "spin", uniform(-5, 5)}}; }

  /// Most go to the level's terrain and characters, and the rest to anything.
  Action game_action(EntityId id) {
    const EntityId walker = chance(0.8) ? terrain_id_ + 3 + below(2) : id;
    const EntityId terrain = chance(0.8) ? terrain_id_ : id;
    const Vec2 spot{level_.x + length(0, 8), level_.y + length(0, 1.5)};
    switch (below(7)) {
      case 0:
        return Walk{walker, length(-6, 6)};
      case 1:
        return Jump{walker, length(1, 8)};
      case 2:
        return Drop{walker};
      case 3:
        return Carve{terrain, spot, length(0.2, 1.5)};
      case 4:
        return Fill{terrain, spot, length(0.2, 1)};
      case 5:
        return SetInput{id, inputs()};
      default:
        return SetBehaviors{id, behaviors(0.8)};
    }
  }

  Settings settings() {
    Settings made{.tick_rate = std::array{30, 60, 60}[below(3)],
                  .gravity = {0, chance(0.6) ? -10 * unit_ : 0},
                  .seed = below(1000),
                  .sleep = chance(0.85)};
    if (const std::size_t edge = below(5); edge < 4) {
      made.bounds = {{0, 0},
                     {side_ * unit_, side_ * unit_},
                     std::array{Edge::bounce, Edge::bounce, Edge::wrap, Edge::destroy}[edge]};
    }
    return made;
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

  Behavior behavior() {
    const std::optional<double> turn = chance(0.5) ? std::optional(uniform(0, 9)) : std::nullopt;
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
        return Custom{std::array{"scout", "gossip", "brittle", "puppet"}[below(4)], {unit_, 0}};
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
    if (chance(0.06)) {
      made.one_way = random_.direction();
    }
    if (chance(0.04)) {
      made.on_hit.spawn = shot();
      made.on_hit.layers =
          std::vector<std::string>{"red", "default"};  // Never a shot, or they would breed.
    }
    if (chance(0.04) && !made.on_hit.destroy && made.motion != Motion::fixed) {
      const Vec2 corner{length(0, side_ - 3), length(0, side_ - 3)};
      made.on_hit.respawn = {corner, {corner.x + length(0, 3), corner.y + length(0, 3)}};
    }
    return made;
  }

  EntitySpec character(EntityId id, Vec2 position) {
    return {.id = id,
            .shape = chance(0.5) ? Shape(Box{unit_ / 2, unit_}) : Circle{unit_ / 2},
            .position = position,
            .motion = Motion::character,
            .layer = layer(),
            .character = {uniform(0.5, 1), length(0, 0.5), length(-2, 2)}};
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

  /// Bitmap terrain, a one-way ledge, a lift, and two characters, with ids in that order.
  void add_level(std::vector<EntitySpec>& entities) {
    level_ = {length(0, side_ / 2), length(side_ / 2, side_ - 5)};
    terrain_id_ = entities.size() + 1;
    const auto at = [&](double x, double y) {
      return Vec2{level_.x + x * unit_, level_.y + y * unit_};
    };
    const Bitmap ground = Bitmap::from_text(
        {"################", "################", "#.........######", "#...........####"});
    entities.push_back({.id = terrain_id_,
                        .shape = Mask{ground, unit_ / 2, Vec2{}},
                        .position = level_,
                        .motion = Motion::fixed});
    entities.push_back({.id = terrain_id_ + 1,
                        .shape = Box{4 * unit_, unit_ / 4},
                        .position = at(2, 2.5),
                        .motion = Motion::fixed,
                        .one_way = Vec2{0, 1}});
    entities.push_back({.id = terrain_id_ + 2,
                        .shape = Box{3 * unit_, unit_ / 4},
                        .position = at(6, 2.5),
                        .motion = Motion::kinematic,
                        .behaviors = {FollowWaypoints{{at(7, 3), at(6, 2.5)}, unit_, true}}});
    entities.push_back(character(terrain_id_ + 3, at(2, 3.2)));
    entities.push_back(character(terrain_id_ + 4, at(6, 3.2)));
    entities.back().behaviors = {Custom{"hopper", {unit_}}};
  }

  Random random_;
  RandomJoints joints_;
  std::size_t count_;
  double unit_;
  double side_;
  Vec2 level_;
  EntityId terrain_id_ = 0;
  EntityId last_id_ = 0;
  std::uint64_t sequence_ = 0;
};

}  // namespace foretick::workloads

#pragma once

// The parts of a random world that are built and not strewn, since chance would never make them.

#include <span>
#include <vector>

#include "workloads/random_parts.hpp"

namespace foretick::workloads {

/// The share of worlds that have each fixture. All have the yard.
struct FixtureShares {
  double stacks = 1;
  double level = 1;
  double heap = 0.25;
};

/// For searches through many small worlds. A heap costs several times what all the rest does.
inline constexpr FixtureShares few_fixtures{0.1, 0.15, 0.02};

/// Where the fixtures of a world are, for commands to aim at.
struct Landmarks {
  EntityId terrain = 0;  ///< Of the level, if there is one. Its characters are 3 and 4 ids on.
  Vec2 level{};
  std::vector<EntitySpec> yard{};  ///< Its static floor first.
  std::vector<EntitySpec> heap{};  ///< Its loose bodies, if there is one.
};

/// Appends fixtures to a world's entities, whose ids count from 1.
class RandomFixtures {
 public:
  /// The yard and the heap stand above the crowd, within this many units, and so can sleep.
  static constexpr double headroom = 16;

  RandomFixtures(RandomParts& draw, std::vector<EntitySpec>& entities)
      : draw_(draw), entities_(entities), unit_(draw.unit()) {}

  Landmarks add_some(FixtureShares shares) {
    if (draw_.chance(shares.stacks)) {
      add_stacks();
    }
    if (draw_.chance(shares.level)) {
      add_level();
    }
    add_yard();
    if (draw_.chance(shares.heap)) {
      add_heap();
    }
    return landmarks_;
  }

 private:
  [[nodiscard]] Vec2 at(double x, double y) const {
    return {origin_.x + x * unit_, origin_.y + y * unit_};
  }

  [[nodiscard]] Box box(double width, double height) const {
    return {width * unit_, height * unit_};
  }

  EntitySpec& add(EntitySpec entity) {
    entity.id = entities_.size() + 1;
    return entities_.emplace_back(std::move(entity));
  }

  [[nodiscard]] std::vector<EntitySpec> added_after(std::size_t count) const {
    const std::span added = std::span(entities_).subspan(count);
    return {added.begin(), added.end()};
  }

  /// Stacks that fall asleep, unless the crowd finds them first. Some tiles break when hit.
  void add_stacks() {
    origin_ = {draw_.length(1, draw_.side() / 2), draw_.length(1, draw_.side() / 2)};
    for (int column = 0; column < 4; ++column) {
      add({.shape = box(1, 1),
           .position = at(column, 0),
           .motion = Motion::fixed,
           .on_hit = {draw_.chance(0.3), std::vector<std::string>{"red"}}});
      for (int row = 1; row <= 1 + column % 3; ++row) {
        add({.shape = box(1, 1), .position = at(column, row)});
      }
    }
  }

  /// Bitmap terrain, a one-way ledge, a lift, two characters, a third and a crate, with ids in that
  /// order.
  void add_level() {
    const double side = draw_.side();
    origin_ = {draw_.length(0, side / 2), draw_.length(side / 2, side - 5)};
    const Bitmap ground = Bitmap::from_text(
        {"################", "################", "#.........######", "#...........####"});
    landmarks_.level = origin_;
    landmarks_.terrain = entities_.size() + 1;

    add({.shape = Mask{ground, unit_ / 2, Vec2{}}, .position = origin_, .motion = Motion::fixed});
    add({.shape = box(4, 0.25),
         .position = at(2, 2.5),
         .motion = Motion::fixed,
         .one_way = Vec2{0, 1}});
    add({.shape = box(3, 0.25),
         .position = at(6, 2.5),
         .motion = Motion::kinematic,
         .behaviors = {FollowWaypoints{{at(7, 3), at(6, 2.5)}, unit_, true}}});
    add(draw_.character(0, at(2, 3.2)));
    add(draw_.character(0, at(6, 3.2))).behaviors = {Custom{"hopper", {unit_}}};
    add(draw_.character(0, at(draw_.uniform(1.5, 3), 4.4)));
    add({.shape = box(1, 0.75), .position = at(draw_.uniform(1.5, 4), 1.4)});
  }

  /// Four units by one, as a box or as a mask that can be carved.
  Shape slab() {
    return draw_.chance(0.5) ? Shape(box(4, 1))
                             : Mask{Bitmap::from_text({"########", "########"}), unit_ / 2};
  }

  /// One of each motion type at rest, solid and as a sensor, with sleepers on a static floor and on
  /// a kinematic one. Some have a hit rule or a behaviour that sleeps, and all get messages from a
  /// sender that meets nothing.
  void add_yard() {
    const std::size_t before = entities_.size();
    origin_ = {draw_.length(0, draw_.side() - 11), (draw_.side() + 2) * unit_};

    add({.shape = slab(), .position = at(3, -0.5), .motion = Motion::fixed});
    add({.shape = box(1, 1), .position = at(1.6, 0.5)});
    add({.shape = box(0.75, 0.5), .position = at(1.6, 1.25)});
    add({.shape = Circle{unit_ / 2}, .position = at(3, 0.5)});
    add(draw_.character(0, at(4.4, 0.55))).character.walk = 0;
    add({.shape = slab(), .position = at(8, -0.5), .motion = Motion::kinematic});
    add({.shape = box(1, 1), .position = at(7, 0.5)});
    add({.shape = box(1, 0.5), .position = at(9.5, 2), .motion = Motion::kinematic});
    add({.shape = box(0.5, 1), .position = at(5.5, 3), .motion = Motion::fixed});
    for (const auto& [motion, x] : {std::pair{Motion::dynamic, 1.6}, std::pair{Motion::fixed, 3.0},
                                    std::pair{Motion::kinematic, 7.0}}) {
      add({.shape = Circle{0.4 * unit_},
           .position = at(x + 0.2, 1.1),
           .motion = motion,
           .gravity_scale = 0,
           .sensor = true});
    }
    for (EntitySpec& entity : std::span(entities_).subspan(before)) {
      entity.on_hit = draw_.chance(0.3) ? draw_.hit_rule() : OnHit();
      if (draw_.chance(0.1)) {
        entity.behaviors = {draw_.light_sleeper()};
      }
    }

    const auto first = static_cast<double>(before + 1);
    const auto count = static_cast<double>(entities_.size() - before);
    add({.shape = Circle{unit_ / 4},
         .position = at(10, 4),
         .motion = Motion::kinematic,
         .collidable = false,
         .behaviors = {Custom{"postman", {unit_, first, count, draw_.uniform(1, 8)}}}});
    landmarks_.yard = added_after(before);
  }

  /// From 30 to 60 discs or bricks, packed in a bin so that all touch and soon sleep.
  void add_heap() {
    constexpr int columns = 8;
    origin_ = {draw_.length(1, draw_.side() - 5), (draw_.side() + 9) * unit_};
    add({.shape = box(5, 0.5), .position = at(2, -0.25), .motion = Motion::fixed});
    add({.shape = box(0.5, 4), .position = at(-0.25, 2), .motion = Motion::fixed});
    add({.shape = box(0.5, 4), .position = at(4.25, 2), .motion = Motion::fixed});

    const std::size_t before = entities_.size();
    const std::size_t end = before + 30 + draw_.below(31);
    const bool is_of_discs = draw_.chance(0.5);
    const double row_height = is_of_discs ? std::sqrt(3.0) / 4 : 0.5;
    const double restitution = draw_.chance(0.5) ? 0 : draw_.uniform(0.1, 0.6);
    for (int row = 0; entities_.size() < end; ++row) {
      for (int column = 0; column < columns - row % 2 && entities_.size() < end; ++column) {
        add({.shape = is_of_discs ? Shape(Circle{unit_ / 4}) : box(0.5, 0.5),
             .position = at(0.25 + 0.5 * column + 0.25 * (row % 2), 0.25 + row_height * row),
             .restitution = restitution});
      }
    }
    landmarks_.heap = added_after(before);
  }

  RandomParts& draw_;
  std::vector<EntitySpec>& entities_;
  double unit_;
  Vec2 origin_;  // Of the fixture that is being added.
  Landmarks landmarks_;
};

}  // namespace foretick::workloads

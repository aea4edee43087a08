// Law 5: every pair is swept, and every `begin` gets one `end`.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "workloads/crowds.hpp"
#include "workloads/random_world.hpp"
#include "workloads/seeds.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

using IdPair = std::pair<EntityId, EntityId>;

/// Follows events, and fails on any that does not fit those before it.
class Ledger {
 public:
  void take(std::span<const Event> events) {
    EXPECT_TRUE(std::ranges::is_sorted(events, {}, [](const Event& event) {
      return std::tuple(event.fraction, event.a, event.b);
    }));
    for (const Event& event : events) {
      EXPECT_TRUE(keys_.insert(event.key).second) << event;
      if (event.sensed) {
        take_sensed(event);
      } else if (event.type == EventType::begin) {
        EXPECT_LT(event.a, event.b);
        EXPECT_TRUE(open.insert({event.a, event.b}).second) << event;
      } else if (event.type == EventType::end) {
        EXPECT_EQ(open.erase({event.a, event.b}), 1U) << event;
      }
    }
  }

  std::set<IdPair> open;
  std::set<std::pair<IdPair, std::uint16_t>> sensed;  ///< By owner, other and part.

 private:
  void take_sensed(const Event& event) {
    const std::pair overlap{IdPair{event.a, event.b}, event.part_a};
    EXPECT_TRUE(event.type == EventType::begin ? sensed.insert(overlap).second
                                               : sensed.erase(overlap) == 1)
        << event;
  }

  std::set<std::uint64_t> keys_;
};

TEST(NothingMissed, EveryBeginGetsExactlyOneEnd) {
  for (std::uint64_t seed = 1; seed <= seed_count(30); ++seed) {
    SCOPED_TRACE(seed);
    World world = RandomWorld(seed, 80).scenario(80).world();
    Ledger ledger;
    for (Tick tick = 0; tick < 80; ++tick) {
      ledger.take(checked_step(world));
    }
    for (const EntityState& state : world.states()) {
      world.destroy(state.id);
    }
    ledger.take(checked_step(world));
    EXPECT_TRUE(ledger.open.empty());
    EXPECT_TRUE(ledger.sensed.empty());
  }
}

/// In the step that has just been taken. A pair that loses its joint meets only in the next.
std::set<IdPair> joined_pairs(std::vector<JointState> before, const World& after,
                              std::span<const Event> events) {
  std::set<IdPair> pairs;
  std::ranges::copy(after.joint_states(), std::back_inserter(before));
  for (const JointState& joint : before) {
    pairs.insert(std::minmax(joint.a, joint.b));
  }
  for (const Event& event : events) {
    if (event.type == EventType::broken) {
      pairs.insert(std::minmax(event.a, event.b));
    }
  }
  return pairs;
}

/// Behaviours can turn a sensor solid, and children are born so. A solid stops a character even if
/// that is a sensor.
bool can_push(const World& world, IdPair pair) {
  const EntitySpec a = world.spec(pair.first);
  const EntitySpec b = world.spec(pair.second);
  const auto stops = [](const EntitySpec& solid, const EntitySpec& other) {
    return !solid.sensor && (!other.sensor || other.motion == Motion::character);
  };
  return stops(a, b) || stops(b, a);
}

TEST(NothingMissed, WhatOverlapsAndCannotPushHasBegun) {
  std::size_t overlaps = 0;
  for (std::uint64_t seed = 1; seed <= seed_count(15); ++seed) {
    Scenario scenario = RandomWorld(seed, 80).scenario(0);
    for (EntitySpec& entity : scenario.entities) {
      entity.sensor = true;
      // Boxes that lie flush stay in the billionth of a thickness between `begin` and `end`.
      entity.angle += 0.01 * static_cast<double>(entity.id);
    }
    World world = scenario.world();
    Ledger ledger;
    for (Tick tick = 0; tick < 40; ++tick) {
      const std::vector<JointState> joints = world.joint_states();
      const std::span<const Event> events = checked_step(world);
      ledger.take(events);
      const std::set<IdPair> joined = joined_pairs(joints, world, events);
      std::vector<IdPair> pairs = world.overlaps().pairs;
      std::vector<IdPair> open(ledger.open.begin(), ledger.open.end());

      // A hit's children have yet to meet anything.
      const auto is_exempt = [&](IdPair pair) {
        return can_push(world, pair) || joined.contains(pair) ||
               std::ranges::any_of(events, [&](const Event& event) {
                 return event.type == EventType::spawn && event.fraction == 1 &&
                        (event.a == pair.first || event.a == pair.second);
               });
      };
      std::erase_if(pairs, is_exempt);
      std::erase_if(open, is_exempt);
      overlaps += pairs.size();
      ASSERT_EQ(open, pairs) << "seed " << seed << ", tick " << tick;
    }
  }
  EXPECT_GT(overlaps, 1000U);
}

TEST(NothingMissed, ASensorMeetsAnotherLimbOfItsOwnMechanism) {
  World world;
  world.spawn({.shape = Circle{0.1}, .mass = 1000});
  world.spawn({.shape = Circle{0.2}, .position = {2, 0}, .velocity = {0, 3}, .sensor = true});
  world.spawn({.shape = Circle{0.2}, .position = {0, 2}});
  for (const EntityId limb : {2U, 3U}) {
    world.add_joint({.a = 1, .b = limb, .kind = Distance{}});
  }

  // It swings round at 1.5 radians a second, and touches 0.2 radians short of a quarter turn.
  const std::vector<Event> begins = of_type(run(world, 90).events, EventType::begin);
  ASSERT_EQ(begins.size(), 1U);
  EXPECT_NEAR(begins[0].time_ms, 913.7, 2);
}

TEST(NothingMissed, AStaticBodyThatIsAwakeReachesAcrossTheSeam) {
  World world({.bounds = Bounds{{0, 0}, {100, 100}, Edge::wrap}});
  world.spawn({.shape = Circle{10}, .position = {1, 50}, .motion = Motion::fixed});
  world.spawn({.shape = Circle{1}, .position = {85, 50}, .velocity = {500, 0}, .restitution = 1});
  const std::vector<Event> begins = of_type(run(world, 1).events, EventType::begin);
  ASSERT_EQ(begins.size(), 1U);
  EXPECT_NEAR(begins[0].time_ms, 10, 1e-6);
}

/// When two discs in straight motion first touch, from the quadratic formula.
std::optional<double> time_of_touch(const EntitySpec& a, const EntitySpec& b) {
  const long double x = b.position.x - a.position.x;
  const long double y = b.position.y - a.position.y;
  const long double vx = b.velocity.x - a.velocity.x;
  const long double vy = b.velocity.y - a.velocity.y;
  const long double reach = std::get<Circle>(a.shape).radius + std::get<Circle>(b.shape).radius;
  const long double gap = x * x + y * y - reach * reach;
  const long double closing = -(x * vx + y * vy);
  const long double discriminant = closing * closing - (vx * vx + vy * vy) * gap;
  if (gap < 0) {
    return 0;
  }
  if (closing <= 0 || discriminant <= 0) {
    return std::nullopt;
  }
  return static_cast<double>((closing - std::sqrt(discriminant)) / (vx * vx + vy * vy));
}

TEST(NothingMissed, DiscsOfAnySpeedAndSizeMeetWhenTheFormulaSays) {
  Random random(7);
  std::vector<EntitySpec> discs;
  World world;
  for (EntityId id = 1; id <= 600; ++id) {
    const double speed = std::pow(10, random.uniform(0, 4));
    discs.push_back({.id = id,
                     .shape = Circle{std::pow(10, random.uniform(-2, 0.5))},
                     .position = {random.uniform(0, 100), random.uniform(0, 100)},
                     .velocity = {random.normal(speed), random.normal(speed)},
                     .motion = Motion::kinematic});
    world.spawn(discs.back());
  }

  std::map<IdPair, double> begins;
  for (const Event& event : of_type(run(world, 6).events, EventType::begin)) {
    begins[{event.a, event.b}] = event.time_ms;
  }
  std::size_t expected = 0;
  for (const EntitySpec& a : discs) {
    for (const EntitySpec& b : std::span(discs).subspan(a.id)) {
      if (const auto time = time_of_touch(a, b); time && *time <= 0.1) {
        ++expected;
        EXPECT_NEAR(begins.at({a.id, b.id}), *time * 1000, 1e-6);
      }
    }
  }
  EXPECT_EQ(begins.size(), expected);
  EXPECT_GT(expected, 500U);
}

/// Throws nine bodies about in a cage that is 12 wide inside, at half its width a tick.
void expect_all_stay_in(const Shape& cage, std::span<const Shape> shapes, std::uint64_t seed) {
  Random random(seed);
  World world({.gravity = {0, seed % 2 == 0 ? -10.0 : 0.0}});
  world.spawn({.shape = cage, .motion = Motion::fixed});
  std::size_t cell = 0;
  for (const EntitySpec& model : RandomWorld(seed, 60).scenario(0).entities) {
    if (model.motion == Motion::dynamic && cell < 9 &&
        !std::holds_alternative<Polygon>(model.shape)) {
      const std::size_t row = cell / 3;
      world.spawn({.shape = shapes[cell % shapes.size()],
                   .position = {2.0 + 4.0 * static_cast<double>(cell % 3),
                                2.0 + 4.0 * static_cast<double>(row)},
                   .velocity = {random.normal(400), random.normal(400)},
                   .angular_velocity = random.normal(30),
                   .density = model.density,
                   .restitution = model.restitution,
                   .friction = model.friction});
      ++cell;
    }
  }
  for (Tick tick = 0; tick < 90; ++tick) {
    checked_step(world);
    for (const EntityState& state : world.states()) {
      ASSERT_LE(std::max(std::abs(state.position.x - 6), std::abs(state.position.y - 6)), 6)
          << "seed " << seed << ", tick " << tick << ": " << state;
    }
  }
}

const Chain thin_cage{{{0, 0}, {12, 0}, {12, 12}, {0, 12}, {0, 0}}};

TEST(NothingMissed, NothingEscapesAThinCage) {
  const std::array<Shape, 2> shapes{Circle{0.3}, Box{0.9, 0.3}};
  for (std::uint64_t seed = 1; seed <= seed_count(60); ++seed) {
    expect_all_stay_in(thin_cage, shapes, seed);
  }
}

TEST(NothingMissed, NoShapeEscapesACageOfLinesOrOfPixels) {
  std::vector<std::string> rows(50, '#' + std::string(48, '.') + '#');
  rows.front() = rows.back() = std::string(50, '#');
  const Mask pixel_cage{Bitmap::from_text(rows), 0.25, Vec2{1, 1}};
  const std::array<Shape, 5> shapes{
      Capsule{{-0.5, 0}, {0.5, 0}, 0.1}, Ellipse{1, 0.4}, Box{1.5, 0.05},
      Polygon{{{-0.3, -0.2}, {0.6, -0.2}, {-0.3, 0.4}}},
      Compound{{{Circle{0.2}, {0.4, 0}}, {Circle{0.2}, {-0.4, 0}}, {Box{0.8, 0.3}}}}};
  for (std::uint64_t seed = 1; seed <= seed_count(16); ++seed) {
    expect_all_stay_in(seed % 4 < 2 ? Shape(thin_cage) : Shape(pixel_cage), shapes, seed);
  }
}

/// A closed regular polygon about the origin, of lines or of thin boxes.
Shape drum_of(int sides, double inner_radius, double wall) {
  const double step = 2 * std::numbers::pi / sides;
  const double side = 2 * (inner_radius + wall) * std::tan(step / 2);
  const double corner_radius = inner_radius / std::cos(step / 2);
  Chain lines;
  Compound boxes;
  for (int i = 0; i <= sides; ++i) {
    const double angle = step * (i % sides);
    lines.points.push_back(parts::polar(corner_radius, angle + step / 2));
    if (i < sides && wall > 0) {
      boxes.parts.push_back({Box{wall, side}, parts::polar(inner_radius + wall / 2, angle), angle});
    }
  }
  return wall > 0 ? Shape(boxes) : Shape(lines);
}

/// Of a point in the drum's own frame, along the normal of the side that it is nearest to.
double radius_in_drum(int sides, Vec2 point) {
  double radius = 0;
  for (int i = 0; i < sides; ++i) {
    const Vec2 normal = parts::polar(1, 2 * std::numbers::pi * i / sides);
    radius = std::max(radius, normal.x * point.x + normal.y * point.y);
  }
  return radius;
}

TEST(NothingMissed, NothingLeavesAThinDrumThatTurnsAndFliesFast) {
  const std::array<Shape, 4> shapes{Box{0.3, 0.3}, Circle{0.15}, Capsule{{-0.1, 0}, {0.1, 0}, 0.08},
                                    Polygon{{{-0.15, -0.1}, {0.2, -0.1}, {0, 0.15}}}};
  for (std::uint64_t seed = 1; seed <= seed_count(36); ++seed) {
    Random random(seed);
    const int sides = 3 + static_cast<int>(random.below(6));
    const double wall = seed % 3 == 0 ? 0 : random.uniform(0.005, 0.05);
    const bool is_free = seed % 3 == 2;
    World world({.gravity = {0, seed % 2 == 0 ? -10.0 : 0.0}});
    const EntityId drum = world.spawn({.shape = drum_of(sides, 2, wall),
                                       .velocity = random.velocity(seed % 5 == 0 ? 40 : 0),
                                       .angular_velocity = random.uniform(-60, 60),
                                       .motion = is_free ? Motion::dynamic : Motion::kinematic,
                                       .mass = random.uniform(2, 200)});

    // A lone body, a few, or a crowd.
    const int across = std::array{1, 2, 6}[random.below(3)];
    const double restitution = std::array{0.0, 0.0, 0.4, 0.8}[random.below(4)];
    const double friction = random.below(3) == 0 ? 0 : 0.6;
    for (const Vec2 point : parts::lattice(across, across, {-1.05, -1.05}, {0.42, 0.42})) {
      world.spawn({.shape = shapes[random.below(shapes.size())],
                   .position = point,
                   .restitution = restitution,
                   .friction = friction});
    }

    for (Tick tick = 0; tick < 120; ++tick) {
      checked_step(world);
      const EntityState frame = world.state(drum);
      for (const EntityState& state : world.states()) {
        const Vec2 offset{state.position.x - frame.position.x, state.position.y - frame.position.y};
        const Vec2 own = parts::polar(std::hypot(offset.x, offset.y),
                                      std::atan2(offset.y, offset.x) - frame.angle);
        ASSERT_LT(radius_in_drum(sides, own), 2)
            << "seed " << seed << ", tick " << tick << ": " << state;
      }
    }
  }
}

TEST(NothingMissed, CargoStaysInACrateThatIsKicked) {
  for (const Shape& shape : {Shape(Circle{0.1}), Shape(Box{0.2, 0.2})}) {
    for (const double speed : {3.0, 15.0, 40.0, 300.0}) {
      World world({.gravity = {0, -10}});
      world.spawn({.shape = Box{4000, 2}, .position = {0, -1.52}, .motion = Motion::fixed});
      const EntityId crate = world.spawn({.shape = drum_of(4, 0.5, 0.02), .mass = 5});
      const EntityId cargo = world.spawn({.shape = shape, .position = {0, -0.4}});
      run(world, 10);
      world.apply(SetVelocity{crate, {speed, 0}});
      run(world, 90);
      const Vec2 outer = world.state(crate).position;
      const Vec2 inner = world.state(cargo).position;
      EXPECT_LT(std::hypot(inner.x - outer.x, inner.y - outer.y), 0.6) << speed;
    }
  }
}

TEST(NothingMissed, AHeavyShotPassesThroughNoRowOfLooseBodies) {
  for (std::uint64_t seed = 1; seed <= seed_count(30); ++seed) {
    Random random(seed);
    World world;
    const EntityId shot = world.spawn({.shape = Circle{0.1},
                                       .velocity = {std::pow(10, random.uniform(1, 3)), 0},
                                       .mass = std::pow(10, random.uniform(-1, 3)),
                                       .friction = 0});
    world.spawn({.shape = Box{0.02, 9}, .position = {6, 0}, .motion = Motion::fixed});
    for (double x = 1; x < 5; x += random.uniform(0.3, 2)) {
      world.spawn({.shape = Box{0.1, 2}, .position = {x, 0}, .mass = 1, .friction = 0});
    }
    for (Tick tick = 0; tick < 40; ++tick) {
      checked_step(world);
      for (const EntityState& state : world.states()) {
        ASSERT_GE(state.position.x, world.state(shot).position.x)
            << "seed " << seed << ", tick " << tick;
        ASSERT_LE(state.position.x, 6) << "seed " << seed << ", tick " << tick;
      }
    }
  }
}

}  // namespace
}  // namespace foretick::workloads

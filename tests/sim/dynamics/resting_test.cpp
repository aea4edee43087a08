#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "workloads/trace.hpp"
#include "workloads/workloads.hpp"

namespace foretick::workloads {
namespace {

/// Entity 1 is a floor whose top is at y = 0.
World on_a_floor(bool sleep = true) {
  World world({.gravity = {0, -10}, .sleep = sleep});
  world.spawn({.shape = Box{200, 2}, .position = {0, -1}, .motion = Motion::fixed});
  return world;
}

EntityId add_crate(World& world, Vec2 position, double mass = 1) {
  return world.spawn({.shape = Box{1, 1}, .position = position, .mass = mass});
}

std::size_t sleepers(const World& world) {
  return static_cast<std::size_t>(std::ranges::count(world.states(), true, &EntityState::asleep));
}

double furthest_moved(const std::vector<EntityState>& before, const World& world) {
  double furthest = 0;
  for (const EntityState& old : before) {
    const Vec2 now = world.state(old.id).position;
    furthest = std::max(furthest, std::hypot(now.x - old.position.x, now.y - old.position.y));
  }
  return furthest;
}

TEST(Resting, ADroppedBallBouncesLowerAndLowerAndComesToRest) {
  World world = on_a_floor();
  const EntityId ball =
      world.spawn({.shape = Circle{0.5}, .position = {0, 5.5}, .restitution = 0.5});
  const std::vector<Event> events = run(world, 300).events;
  const std::vector<Event> begins = of_type(events, EventType::begin);

  // It lands after 1 s, and each flight is half as long as the one before.
  ASSERT_GE(begins.size(), 4U);
  EXPECT_NEAR(begins[0].time_ms, 1000, 1e-4);
  EXPECT_NEAR(begins[1].time_ms, 2000, 1e-4);
  EXPECT_NEAR(begins[2].time_ms, 2500, 1e-4);
  EXPECT_EQ(of_type(events, EventType::end).size(), begins.size() - 1);
  EXPECT_NEAR(world.state(ball).position.y, 0.5, 1e-3);
  EXPECT_TRUE(world.state(ball).asleep);
}

TEST(Resting, APyramidOfTwentyRowsStandsForAMinute) {
  World world = on_a_floor(false);
  for (int row = 0; row < 20; ++row) {
    for (int column = 0; column < 20 - row; ++column) {
      add_crate(world, {column + 0.5 * row, row + 0.5});
    }
  }
  const std::vector<EntityState> placed = world.states();
  for (Tick tick = 0; tick < 3600; ++tick) {
    world.step();
  }
  EXPECT_LT(furthest_moved(placed, world), 0.05);
}

TEST(Resting, ACrateAHundredTimesAsHeavyRestsOnALightOne) {
  World world = on_a_floor();
  add_crate(world, {0, 0.5});
  add_crate(world, {0.1, 1.5}, 100);
  const std::vector<EntityState> placed = world.states();
  run(world, 300);
  EXPECT_LT(furthest_moved(placed, world), 0.02);
  EXPECT_EQ(sleepers(world), 2U);
}

TEST(Resting, AHeavyCrateDroppedOnALightOneDoesNotCrushIt) {
  World world = on_a_floor();
  const EntityId light = add_crate(world, {0, 0.5});
  const EntityId heavy = add_crate(world, {0, 4}, 100);
  run(world, 300);
  EXPECT_NEAR(world.state(light).position.y, 0.5, 0.02);
  EXPECT_NEAR(world.state(heavy).position.y, 1.5, 0.02);
}

TEST(Resting, EveryKindOfShapeSettlesOnTheFloor) {
  const std::vector<std::pair<Shape, double>> heights = {
      {Ellipse{2, 1}, 0.5},
      {Capsule{{-1, 0}, {1, 0}, 0.25}, 0.25},
      {Polygon{{{-1, -0.3}, {-0.5, -0.3}, {0, 0}, {0.5, -0.3}, {1, -0.3}, {0, 0.4}}}, 0.3},
      {Compound{{{Box{3, 0.2}}, {Box{0.2, 1}, {-1, -0.5}}, {Box{0.2, 1}, {1, -0.5}}}}, 1}};
  for (const auto& [shape, height] : heights) {
    World world = on_a_floor();
    const EntityId id =
        world.spawn({.shape = shape, .position = {0, 2}, .angle = 0.1, .angular_damping = 1});
    run(world, 900);
    EXPECT_NEAR(world.state(id).position.y, height, 0.005) << "shape " << shape.index();
    EXPECT_TRUE(world.state(id).asleep) << "shape " << shape.index();
  }
}

TEST(Resting, ACrateHoldsOrSlidesOnASlopeAsCoulombSays) {
  const auto speed_after_a_second = [](double friction) {
    const double slope = 0.4;
    World world({.gravity = {10 * std::sin(slope), -10 * std::cos(slope)}});
    world.spawn(
        {.shape = Box{200, 2}, .position = {0, -1}, .motion = Motion::fixed, .friction = friction});
    world.spawn({.shape = Box{2, 1}, .position = {0, 0.5}, .friction = friction});
    run(world, 60);
    return world.state(2).velocity.x;
  };
  EXPECT_NEAR(speed_after_a_second(0.5), 0, 1e-3);
  EXPECT_NEAR(speed_after_a_second(0.3), 10 * (std::sin(0.4) - 0.3 * std::cos(0.4)), 0.01);
}

TEST(Resting, ACrateRidesAMovingPlatform) {
  World world({.gravity = {0, -10}});
  world.spawn(
      {.shape = Box{6, 1}, .position = {0, -0.5}, .velocity = {1, 2}, .motion = Motion::kinematic});
  world.spawn({.shape = Box{1, 1}, .position = {0, 0.5}, .velocity = {1, 2}});
  run(world, 180);
  EXPECT_NEAR(world.state(2).position.x, 3, 0.005);
  EXPECT_NEAR(world.state(2).position.y, 6.5, 0.005);
}

TEST(Resting, BodiesThatStartInsideEachOtherPartWithoutSpeed) {
  World world;
  for (int i = 0; i < 12; ++i) {
    world.spawn({.shape = i % 2 == 0 ? Shape(Circle{1}) : Shape(Box{2, 2}),
                 .position = {0.1 * (i % 4), 0.1 * (i % 3)},
                 .restitution = i % 3 == 0 ? 1.0 : 0.0});
  }
  for (Tick tick = 0; tick < 300; ++tick) {
    const std::vector<EntityState> before = world.states();
    world.step();
    ASSERT_LT(furthest_moved(before, world), 0.5);
  }
  for (const EntityState& state : world.states()) {
    EXPECT_LT(std::hypot(state.velocity.x, state.velocity.y), 1e-3) << state;
    // The solver leaves alone what is under a forty-thousandth of a body's thickness deep.
    const double half_size = 1 - 1.0 / 40'000;
    world.apply(SetShape{state.id, state.id % 2 == 1 ? Shape(Circle{half_size})
                                                     : Shape(Box{2 * half_size, 2 * half_size})});
  }
  EXPECT_TRUE(world.overlaps().pairs.empty());
}

TEST(Resting, DiscsOnOnePointBurstAllRound) {
  for (const Vec2 point : {Vec2{}, Vec2{1e6, -1e6}}) {
    World world;
    for (int i = 0; i < 30; ++i) {
      world.spawn({.shape = Circle{1}, .position = point});
    }
    run(world, 600);
    // Thirty unit discs cover a circle of radius 5.5, where a line of them would reach 29.
    for (const EntityState& state : world.states()) {
      EXPECT_LT(std::hypot(state.position.x - point.x, state.position.y - point.y), 10) << state;
      EXPECT_LT(std::hypot(state.velocity.x, state.velocity.y), 1e-3) << state;
      world.apply(SetShape{state.id, Circle{0.999}});
    }
    EXPECT_TRUE(world.overlaps().pairs.empty());
  }
}

TEST(Resting, NothingSnagsOnTheSeamsOfTilesOrChains) {
  for (const Shape& shape :
       {Shape(Box{1, 1}), Shape(Circle{0.5}), Shape(Capsule{{-1, 0}, {1, 0}, 0.5})}) {
    for (const int variant : {0, 1, 2, 3}) {
      World world({.gravity = {0, -10}});
      const double restitution = variant < 2 ? 0 : 0.6;
      world.spawn({.shape = shape,
                   .position = {2, 0.5},
                   .velocity = {7, 0},
                   .restitution = restitution,
                   .friction = 0});
      Chain chain;
      for (int x = 0; x < 60; ++x) {
        chain.points.push_back({0.7 * x, 0});
        if (variant % 2 == 0) {
          world.spawn({.shape = Box{0.7, 1}, .position = {0.7 * x, -0.5}, .motion = Motion::fixed});
        }
      }
      if (variant % 2 == 1) {
        world.spawn({.shape = chain, .motion = Motion::fixed});
      }
      for (Tick tick = 0; tick < 240; ++tick) {
        world.step();
        ASSERT_NEAR(world.state(1).position.y, 0.5, 0.002)
            << shape.index() << ", variant " << variant;
      }
      EXPECT_NEAR(world.state(1).velocity.x, 7, 0.01) << shape.index() << ", variant " << variant;
    }
  }
}

TEST(Resting, AHeapSettlesToTheHeightOfItsPackingAndLosesNoBody) {
  const Workload heap = pile(1000);
  World world = make_world(heap);
  for (Tick tick = 0; tick < 420; ++tick) {
    world.step();
  }
  double sum = 0;
  for (const EntityState& state : world.states()) {
    ASSERT_GT(std::min({state.position.x, state.position.y, heap.side() - state.position.x}), 0.45);
    sum += state.position.y;
  }
  EXPECT_EQ(world.size(), 1000U);
  EXPECT_NEAR(sum / 1000, 9.25, 0.02 * 9.25);
}

TEST(Resting, BouncyDiscsWedgedInABinFallAsleep) {
  for (const double restitution : {0.1, 0.5}) {
    World world({.gravity = {0, -10}, .bounds = Bounds{{0, 0}, {6.8, 99}}});
    Random random(1);
    for (std::size_t i = 0; i < 40; ++i) {
      const Vec2 point = parts::lattice_point(i, 5, 1.3);
      world.spawn({.shape = Circle{0.5},
                   .position = {point.x + random.uniform(-0.1, 0.1), point.y},
                   .restitution = restitution});
    }
    run(world, 1200);
    EXPECT_EQ(sleepers(world), 40U) << "restitution " << restitution;
  }
}

TEST(Resting, ARockingEllipseGainsNoEnergy) {
  World world = on_a_floor();
  world.spawn({.shape = Ellipse{2, 1}, .position = {0, 0.508}, .angle = 0.1});
  for (Tick tick = 0; tick < 1200; ++tick) {
    world.step();
    ASSERT_LT(std::abs(world.state(2).angle), 0.101) << "tick " << tick;
  }
}

TEST(Resting, ABallRollsDownEvenAGentleSlope) {
  World world({.gravity = {0.1, -10}});
  world.spawn({.shape = Box{200, 2}, .position = {0, -1}, .motion = Motion::fixed});
  world.spawn({.shape = Circle{0.5}, .position = {0, 0.5}});
  run(world, 600);
  EXPECT_NEAR(world.state(2).position.x, 0.1 * 2 / 3 * 10 * 10 / 2, 0.05);
}

class Sleep : public testing::Test {
 protected:
  /// Entities 2 to 4 are a stack, and 5 stands alone.
  Sleep() {
    for (const Vec2 position : {Vec2{0, 0.5}, {0, 1.5}, {0, 2.5}, {9, 0.5}}) {
      add_crate(world, position);
    }
    events = run(world, 120).events;
  }

  World world = on_a_floor();
  std::vector<Event> events;
};

TEST_F(Sleep, WhatRestsIsSkippedAndEndsNoContact) {
  EXPECT_EQ(sleepers(world), 4U);
  EXPECT_EQ(world.stats().awake, 0U);
  EXPECT_EQ(of_type(events, EventType::begin).size(), 4U);
  EXPECT_TRUE(of_type(events, EventType::end).empty());
}

TEST_F(Sleep, ATouchWakesTheWholeIslandAndNoOther) {
  world.spawn({.shape = Circle{0.2}, .position = {-2, 2.6}, .velocity = {20, 0}});
  run(world, 5);
  EXPECT_FALSE(world.state(2).asleep);
  EXPECT_GT(world.state(4).velocity.x, 0.5);
  EXPECT_TRUE(world.state(5).asleep);
}

TEST_F(Sleep, ASensorPassesThroughAndWakesNothing) {
  world.spawn({.shape = Circle{0.2},
               .position = {-2, 1.5},
               .velocity = {20, 0},
               .gravity_scale = 0,
               .sensor = true});
  EXPECT_EQ(run(world, 12).events.size(), 2U);
  EXPECT_EQ(sleepers(world), 4U);
}

TEST_F(Sleep, TheyFallWhenTheirSupportGoes) {
  const double height = world.state(4).position.y;
  World moved = world;
  World filtered = world;
  world.destroy(1);
  moved.apply(SetPosition{1, {0, -99}});
  filtered.apply(SetFilter{.id = 1, .collidable = false});
  for (World* each : {&world, &moved, &filtered}) {
    EXPECT_GE(of_type(run(*each, 60).events, EventType::end).size(), 2U);
    EXPECT_NEAR(each->state(4).position.y, height - 5, 0.25);
    EXPECT_NEAR(each->state(5).position.y, 0.5 - 5, 0.01);
  }
}

TEST_F(Sleep, AWallPutDownOnASleeperPushesItAside) {
  world.spawn({.shape = Box{1, 1}, .position = {8.3, 0.5}, .motion = Motion::fixed});
  run(world, 120);
  EXPECT_GT(world.state(5).position.x, 9.29);
}

TEST_F(Sleep, ASlowDriftInEmptySpaceNeverSleeps) {
  World space;
  space.spawn({.shape = Circle{1}, .velocity = {1e-9, 0}});
  run(space, 120);
  EXPECT_NEAR(space.state(1).position.x, 2e-9, 1e-20);
}

}  // namespace
}  // namespace foretick::workloads

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "workloads/trace.hpp"
#include "workloads/workloads.hpp"

namespace foretick::workloads {
namespace {

using namespace std::chrono_literals;

EntitySpec elastic(Shape shape, Vec2 position, Vec2 velocity = {}) {
  return parts::elastic(std::move(shape), position, velocity);
}

double speed_squared(const EntityState& state) {
  return state.velocity.x * state.velocity.x + state.velocity.y * state.velocity.y;
}

double total_speed_squared(const World& world) {
  double sum = 0;
  for (const EntityState& state : world.states()) {
    sum += speed_squared(state);
  }
  return sum;
}

TEST(Impact, UnequalMassesFollowTheTextbookAndReportIt) {
  World world;
  world.spawn({.shape = Circle{1}, .velocity = {4, 0}, .mass = 3, .restitution = 0.5});
  world.spawn({.shape = Circle{1}, .position = {3, 0}, .mass = 1});
  const std::vector<Event> events = run(world, 60).events;

  // The impulse is (1 + e) times the reduced mass times the approach: 1.5 * 0.75 * 4.
  ASSERT_EQ(events.size(), 2U);
  EXPECT_EQ(events[0].type, EventType::begin);
  EXPECT_EQ(events[1].type, EventType::end);
  EXPECT_NEAR(events[0].time_ms, 250, 1e-9);
  EXPECT_NEAR(events[0].impulse, 4.5, 1e-12);
  EXPECT_NEAR(events[0].point.x, 2, 1e-12);
  EXPECT_EQ(events[0].normal, (Vec2{1, 0}));
  EXPECT_NEAR(world.state(1).velocity.x, 2.5, 1e-12);
  EXPECT_NEAR(world.state(2).velocity.x, 4.5, 1e-12);
}

TEST(Impact, EqualBoxesSwapVelocitiesFaceOnWithoutSpinning) {
  World world;
  world.spawn(elastic(Box{1, 1}, {0, 0}, {5, 0}));
  world.spawn(elastic(Box{1, 1}, {3.1, 0}));
  run(world, 60);
  EXPECT_NEAR(world.state(1).velocity.x, 0, 1e-9);
  EXPECT_NEAR(world.state(2).velocity.x, 5, 1e-9);
  EXPECT_NEAR(world.state(2).angular_velocity, 0, 1e-9);
}

TEST(Impact, ARodStruckOffCentreSpins) {
  World world;
  world.spawn({.shape = Circle{0.1},
               .position = {1, -1},
               .velocity = {0, 6},
               .mass = 1,
               .restitution = 1,
               .friction = 0});
  world.spawn({.shape = Box{4, 0.2}, .mass = 2});
  run(world, 12);

  const double inertia = 2 * (4 * 4 + 0.2 * 0.2) / 12;
  const double impulse = 2 * 6 / (1 + 0.5 + 1 / inertia);
  EXPECT_NEAR(world.state(1).velocity.y, 6 - impulse, 1e-7);
  EXPECT_NEAR(world.state(2).velocity.y, impulse / 2, 1e-7);
  EXPECT_NEAR(world.state(2).angular_velocity, impulse / inertia, 1e-7);
}

TEST(Impact, FrictionSetsAGlancingDiscRollingOrTakesWhatItCan) {
  const auto after_bounce = [](double friction) {
    World world({.bounds = Bounds{{-99, 0}, {99, 99}}});
    world.spawn({.shape = Circle{0.5},
                 .position = {0, 1},
                 .velocity = {6, -2},
                 .restitution = 1,
                 .friction = friction});
    run(world, 30);
    return world.state(1);
  };
  EXPECT_NEAR(after_bounce(1).velocity.x, 4, 1e-12);  // Two thirds, once it no longer slips.
  EXPECT_NEAR(after_bounce(1).angular_velocity, -8, 1e-12);
  EXPECT_NEAR(after_bounce(0.1).velocity.x, 6 - 0.1 * 4, 1e-12);
}

TEST(Impact, RestitutionAppliesAtAnySpeedWithoutGravity) {
  World world;
  world.spawn(elastic(Circle{1}, {0, 0}, {1e-6, 0}));
  world.spawn(elastic(Circle{1}, {2 + 1e-7, 0}));
  run(world, 20);
  EXPECT_NEAR(world.state(2).velocity.x, 1e-6, 1e-15);
}

TEST(Impact, ASleeperIsStruckAsExactlyAsIfItWereAwake) {
  const auto outcome = [](bool sleep) {
    World world({.sleep = sleep});
    world.spawn(elastic(Circle{0.5}, {0, 0}, {5, 0}));
    world.spawn(elastic(Circle{0.5}, {6, 0.3}));
    world.spawn(elastic(Circle{0.5}, {7, 0.6}));
    run(world, 45);
    EXPECT_EQ(world.state(2).asleep, sleep);
    run(world, 25);
    return world.states();
  };
  EXPECT_EQ(outcome(true), outcome(false));
}

TEST(Impact, ABlowPassesDownARowOfThousands) {
  constexpr int row = 3000;
  World world;
  world.spawn(elastic(Circle{0.5}, {-1.01, 0}, {3, 0}));
  for (int i = 0; i < row; ++i) {
    world.spawn(elastic(Circle{0.5}, {static_cast<double>(i), 0}));
  }
  world.step();
  EXPECT_NEAR(world.state(row + 1).velocity.x, 3, 1e-9);
  EXPECT_NEAR(total_speed_squared(world), 9, 1e-9);
}

TEST(Impact, ABodyAtItsCapWaitsAndKeepsItsSpeed) {
  World world({.bounds = Bounds{{0, 0}, {1.001, 5}}});
  world.spawn(elastic(Circle{0.5}, {0.5005, 2}, {1000, 0}));
  const std::vector<Event> events = run(world, 3).events;
  EXPECT_GE(events.size(), 3 * 64U);
  EXPECT_NEAR(world.state(1).position.x, 0.5005, 0.0005 + 1e-12);
  EXPECT_NEAR(std::abs(world.state(1).velocity.x), 1000, 1e-9);
}

TEST(Impact, MomentumSurvivesACrowdThatReachesItsCap) {
  for (const double restitution : {0.0, 0.5, 0.95}) {
    for (const double mass : {1.0, 100.0}) {
      World world;
      world.spawn({.shape = Box{1, 1},
                   .position = {-1.5, 0},
                   .velocity = {10, 0},
                   .mass = mass,
                   .restitution = restitution,
                   .friction = 0});
      for (int i = 0; i < 8; ++i) {
        world.spawn({.shape = Box{1, 1},
                     .position = {static_cast<double>(i), 0},
                     .restitution = restitution,
                     .friction = 0});
      }
      run(world, 30);
      double momentum = 0;
      for (const EntityState& state : world.states()) {
        momentum += world.spec(state.id).mass.value_or(1) * state.velocity.x;
      }
      EXPECT_NEAR(momentum / (10 * mass), 1, 1e-4)
          << "restitution " << restitution << ", mass " << mass;
    }
  }
}

TEST(Impact, APloughLeavesNothingBehind) {
  for (const double restitution : {0.0, 0.3}) {
    for (const double speed : {10.0, 30.0, 100.0}) {
      World world;
      world.spawn({.shape = Box{0.2, 400}, .velocity = {speed, 0}, .motion = Motion::kinematic});
      for (int i = 1; i <= 40; ++i) {
        world.spawn({.shape = Box{1, 1},
                     .position = {static_cast<double>(i), 0},
                     .restitution = restitution});
      }
      run(world, 60);
      for (const EntityState& state : world.states()) {
        EXPECT_GE(state.position.x, world.state(1).position.x) << restitution << " at " << speed;
      }
    }
  }
}

TEST(Impact, ACollapsingCrowdStopsChatteringAndKeepsItsSize) {
  World world;
  Random random(1);
  for (std::size_t i = 0; i < 196; ++i) {
    const Vec2 point = parts::lattice_point(i, 14, 1.5);
    world.spawn({.shape = Circle{0.5},
                 .position = {point.x - 10.5 + random.uniform(-0.1, 0.1), point.y - 10.5},
                 .restitution = 0.3});
  }
  std::size_t events = 0;
  for (Tick tick = 0; tick < 180; ++tick) {
    for (const EntityState& state : world.states()) {
      const double scale = -3 / std::hypot(state.position.x, state.position.y);
      world.apply(SetVelocity{state.id, {scale * state.position.x, scale * state.position.y}});
    }
    events = world.step().size();
  }
  EXPECT_LT(events, 2 * world.size());
  for (const EntityState& state : world.states()) {
    EXPECT_GT(world.space().nearest({state.position}, {.ignore = state.id}).at(0).distance, 0.35);
  }
}

TEST(Gas, KeepsItsEnergyAndCollidesAsOftenAsEnskogSays) {
  constexpr std::size_t discs = 10'000;
  World world = make_world(gas(discs));
  const double energy = total_speed_squared(world);
  std::size_t collisions = 0;
  for (Tick tick = 0; tick < 600; ++tick) {
    const std::span<const Event> events = world.step();
    collisions +=
        static_cast<std::size_t>(std::ranges::count(events, EventType::begin, &Event::type));
  }

  const double drift = total_speed_squared(world) / energy - 1;
  const double rate = 2.0 * static_cast<double>(collisions) / discs / 10;
  RecordProperty("energy_drift", testing::PrintToString(drift));
  RecordProperty("collision_rate", testing::PrintToString(rate));
  EXPECT_NEAR(drift, 0, 1e-9);
  EXPECT_NEAR(rate, 5.33, 0.02 * 5.33);
  EXPECT_TRUE(world.overlaps().pairs.empty());
}

}  // namespace
}  // namespace foretick::workloads

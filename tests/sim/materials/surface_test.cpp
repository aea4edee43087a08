#include <gtest/gtest.h>

#include <cmath>

#include "materials/scenes.hpp"

namespace foretick::workloads {
namespace {

EntitySpec rolling_ball(double radius, double speed, double resistance) {
  return {.shape = Circle{radius},
          .position = {0, radius},
          .velocity = {speed, 0},
          .angular_velocity = -speed / radius,
          .friction = 0.6,
          .rolling_resistance = resistance};
}

TEST(RollingResistance, ABallSlowsAsIfItSlidWithThatFriction) {
  for (const double radius : {0.03, 0.5, 4.0}) {
    World world = with_floor({.friction = 0.6});
    const EntityId ball = world.spawn(rolling_ball(radius, 3, 0.1));
    run(world, 60);
    EXPECT_NEAR(world.state(ball).velocity.x, 2, 0.02) << radius;

    // It stops after v^2 / 2a.
    run(world, 180);
    EXPECT_NEAR(world.state(ball).position.x, 4.5, 0.05) << radius;
    EXPECT_TRUE(world.state(ball).asleep) << radius;
  }
}

TEST(RollingResistance, APairTakesTheLarger) {
  World world = with_floor({.friction = 0.6, .rolling_resistance = 0.2});
  const EntityId ball = world.spawn(rolling_ball(0.5, 3, 0.05));
  run(world, 60);
  EXPECT_NEAR(world.state(ball).velocity.x, 1, 0.03);

  world.apply(SetMaterial{.id = 1, .rolling_resistance = 0});
  run(world, 60);
  EXPECT_NEAR(world.state(ball).velocity.x, 0.5, 0.03);
  EXPECT_EQ(world.spec(ball).rolling_resistance, 0.05);
}

TEST(RollingResistance, HoldsABallOnAGentleSlopeAndNotOnASteepOne) {
  // Gravity drives a rolling disc with two thirds of its pull along the slope.
  const auto ball_under = [](double pull) {
    World world({.gravity = {pull, -10}});
    world.spawn({.shape = Box{200, 2}, .position = {0, -1}, .motion = Motion::fixed});
    const EntityId ball = world.spawn(rolling_ball(0.5, 0, 0.1));
    run(world, 120);
    return world.state(ball);
  };
  EXPECT_TRUE(ball_under(1).asleep);
  EXPECT_LT(ball_under(1).position.x, 0.01);
  EXPECT_NEAR(ball_under(3).velocity.x, 2 * (2 - 1), 0.05);
}

TEST(SurfaceSpeed, ABeltBringsACrateUpToItsSpeedByFriction) {
  for (const bool crate_is_first : {false, true}) {
    World world({.gravity = {0, -10}});
    const EntityId crate = crate_is_first ? 1 : 3;
    world.spawn({.id = 2,
                 .shape = Box{200, 2},
                 .position = {0, -1},
                 .motion = Motion::fixed,
                 .friction = 0.4,
                 .surface_speed = 3});
    world.spawn({.id = crate, .shape = Box{1, 1}, .position = {0, 0.5}, .friction = 0.4});
    run(world, 30);
    EXPECT_NEAR(world.state(crate).velocity.x, 2, 0.02);
    run(world, 60);
    EXPECT_NEAR(world.state(crate).velocity.x, 3, 1e-3);
  }
}

TEST(SurfaceSpeed, ATrackedBodyDrivesItself) {
  World world = with_floor();
  const EntityId tank = world.spawn({.shape = Box{2, 1}, .position = {0, 0.5}, .surface_speed = 1});
  run(world, 90);
  EXPECT_NEAR(world.state(tank).velocity.x, 1, 1e-3);  // Its underside runs toward -x.
}

TEST(SurfaceSpeed, ABeltThatStartsWakesItsLoadAndHoweverSlowKeepsItAwake) {
  World world = with_floor();
  const EntityId crate = world.spawn({.shape = Box{1, 1}, .position = {0, 0.5}});
  run(world, 60);
  ASSERT_TRUE(world.state(crate).asleep);

  world.apply(SetMaterial{.id = 1, .surface_speed = -0.01});
  run(world, 300);
  EXPECT_NEAR(world.state(crate).position.x, -0.05, 1e-3);

  world.apply(SetMaterial{.id = 1, .surface_speed = 0});
  run(world, 60);
  EXPECT_TRUE(world.state(crate).asleep);
}

TEST(SurfaceSpeed, ABallThatBouncesOffABeltLeavesRollingOnIt) {
  World world;
  world.spawn({.shape = Box{20, 2}, .motion = Motion::fixed, .friction = 1, .surface_speed = 3});
  const EntityId ball = world.spawn({.shape = Circle{0.5},
                                     .position = {0, 2},
                                     .velocity = {0, -10},
                                     .restitution = 1,
                                     .friction = 1});
  run(world, 10);

  // An impulse at a disc's rim moves that point three times as much as its centre.
  EXPECT_NEAR(world.state(ball).velocity.x, 1, 1e-9);
  EXPECT_NEAR(world.state(ball).angular_velocity, 4, 1e-9);
}

TEST(Surfaces, BadValuesAreRefusedByName) {
  World world = with_floor();
  EXPECT_EQ(refused_field([&] { world.spawn({.shape = Circle{1}, .rolling_resistance = -1}); }),
            "rolling_resistance");
  EXPECT_EQ(refused_field([&] { world.apply(SetMaterial{.id = 1, .surface_speed = NAN}); }),
            "surface_speed");
}

TEST(Putt, ADampedBallSleepsHalfASecondAfterItIsUnderATenthOfItsThickness) {
  World world;
  const EntityId ball =
      world.spawn({.shape = Circle{0.05}, .velocity = {4, 0}, .linear_damping = 0.5});

  // 4 / (1 + 0.5 / 60)^n is below 0.005 from n = 806.
  run(world, 834);
  EXPECT_FALSE(world.state(ball).asleep);
  run(world, 1);
  EXPECT_TRUE(world.state(ball).asleep);
}

TEST(Putt, ABallThatIsBarelyDampedStopsWithinAThicknessOfItsGoal) {
  World world({.tick_rate = 4});
  const EntityId ball =
      world.spawn({.shape = Circle{1}, .velocity = {0.05, 0}, .linear_damping = 0.01});
  run(world, 800);
  EXPECT_TRUE(world.state(ball).asleep);
  EXPECT_NEAR(world.state(ball).position.x, 0.05 / 0.01, 1);
}

}  // namespace
}  // namespace foretick::workloads

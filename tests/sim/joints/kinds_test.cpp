#include <gtest/gtest.h>

#include "joints/machines.hpp"

namespace foretick::workloads {
namespace {

TEST(Rod, PendulumsOfAnyLengthKeepTheirPeriodAndHeight) {
  for (const double length : {0.25, 4.0, 300.0}) {
    constexpr double swing = 0.2;
    World world({.tick_rate = 120, .gravity = {0, -g}});
    const Vec2 start{length * std::sin(swing), -length * std::cos(swing)};
    world.spawn({.shape = Circle{length / 20}, .position = start});
    world.add_joint(rod_to(1, {}));

    step_for(world, 2 * 2 * pi * std::sqrt(length / g) * (1 + swing * swing / 16));
    EXPECT_NEAR(world.state(1).position.x, start.x, 0.002 * start.x) << length;
  }
}

TEST(Rod, ATetherKeepsItsSpeedHoweverFastItWhirls) {
  for (const double speed : {0.5, 50.0, 400.0}) {
    World world;
    world.spawn({.shape = Circle{0.1}, .position = {2, 0}, .velocity = {0, speed}, .mass = 3});
    world.add_joint(rod_to(1, {}));
    step_for(world, 3);

    EXPECT_NEAR(size_of(world.state(1).velocity), speed, 1e-3 * speed);
    EXPECT_NEAR(world.joint_state(1).coordinate, 2, 1e-3);
    EXPECT_NEAR(world.joint_state(1).force, 1.5 * speed * speed, 0.01 * speed * speed);
  }
}

TEST(Rod, AFreeDumbbellKeepsItsMomentumAndSpin) {
  World world;
  world.spawn({.shape = Circle{0.1}, .position = {-1, 0}, .velocity = {7, -3}, .mass = 3});
  world.spawn({.shape = Circle{0.1}, .position = {3, 0}, .velocity = {7, 9}, .mass = 1});
  world.add_joint({.a = 1, .b = 2, .kind = Distance{}});
  step_for(world, 2);

  // It turns at 3 radians a second about a centre that moves at 7.
  EXPECT_NEAR(world.state(2).position.x, 14 + 3 * std::cos(6), 0.01);
  EXPECT_NEAR(world.state(2).position.y, 3 * std::sin(6), 0.01);
  EXPECT_NEAR(3 * world.state(1).velocity.x + world.state(2).velocity.x, 28, 1e-6);
}

TEST(Spring, RingsAtItsFrequencyWithoutFading) {
  World world;
  add_arm(world, Revolute{.spring = JointSpring{.hertz = 2, .target = 1}});
  step_for(world, 2.25);
  EXPECT_NEAR(world.joint_state(1).coordinate, 2, 0.02);
}

TEST(Spring, SagsByGravityOverFrequencySquaredWhateverTheMass) {
  for (const double hertz : {1.0, 5.0, 40.0}) {
    World world(earth);
    world.spawn({.shape = Box{1, 1}, .mass = 1000 * hertz});
    world.add_joint(
        {.b = 1, .kind = Prismatic{.axis = Vec2{0, -3}, .spring = JointSpring{hertz, 1}}});
    step_for(world, 4);

    const double sag = g / std::pow(2 * pi * hertz, 2);
    EXPECT_NEAR(world.joint_state(1).coordinate, sag, 0.01 * sag) << hertz;
  }
}

TEST(Hinge, ALimitMayBeManyTurnsAway) {
  World world;
  add_arm(world, Revolute{JointLimits{-20, 1}, JointMotor{-10, 500}});
  step_for(world, 1);
  EXPECT_NEAR(world.state(1).angular_velocity, -10, 1e-3);

  step_for(world, 2);
  EXPECT_NEAR(world.state(1).angle, -20, 1e-4);
  EXPECT_NEAR(world.joint_state(1).torque, 0, 0.01);  // The limit takes all that the motor gives.
}

TEST(Hinge, AWeakMotorGivesExactlyItsStrength) {
  World world;
  add_arm(world, Revolute{.motor = JointMotor{100, 2}});
  step_for(world, 1);

  const double inertia = 1 + (4 + 0.01) / 12;
  EXPECT_NEAR(world.state(1).angular_velocity, 2 / inertia, 1e-3);
  EXPECT_NEAR(world.joint_state(1).torque, 2, 1e-9);
}

TEST(Slider, StopsAtItsLimitFromAnySpeed) {
  World world;
  world.spawn({.shape = Box{1, 1}, .velocity = {3000, 0}});
  world.add_joint({.b = 1, .kind = Prismatic{.limits = JointLimits{-1, 2}}});
  step_for(world, 0.5);
  EXPECT_NEAR(world.state(1).position.x, 2, 0.01);
}

TEST(Slider, ABeadFliesOutAlongATurningRail) {
  World world;
  world.spawn({.shape = Box{1, 1}, .angular_velocity = 2, .motion = Motion::kinematic});
  world.spawn(
      {.shape = Circle{0.1}, .position = {1, 0}, .velocity = {0, 2}, .angular_velocity = 2});
  world.add_joint({.a = 1, .b = 2, .kind = Prismatic{}});
  step_for(world, 1);
  EXPECT_NEAR(size_of(world.state(2).position), std::cosh(2), 0.01);
}

TEST(Pulley, ARatioTradesForceForDistance) {
  World world(earth);
  world.spawn({.shape = Box{0.5, 0.5}, .position = {-1, 0}, .mass = 1});
  world.spawn({.shape = Box{0.5, 0.5}, .position = {1, 0}, .mass = 1});
  world.add_joint({.a = 1, .b = 2, .kind = Pulley{Vec2{-1, 10}, Vec2{1, 10}, 2}});
  step_for(world, 1);

  // The rope pulls with T on one and 2 T on the other, and T = 3 g / 5.
  EXPECT_NEAR(world.state(1).position.y, -0.2 * g, 1e-3);
  EXPECT_NEAR(world.state(2).position.y, 0.1 * g, 1e-3);
  EXPECT_NEAR(world.joint_state(1).force, 0.6 * g, 1e-3);
}

TEST(Gear, APlanetTurnsAgainstItsCarrier) {
  World world;
  const EntityId sun =
      world.spawn({.shape = Circle{0.2}, .position = {0, 5}, .motion = Motion::fixed});
  const EntityId carrier = add_arm(world, Revolute{.motor = JointMotor{1, 1000}});
  const EntityId planet = world.spawn({.shape = Circle{0.3}, .position = {2, 0}});
  world.add_joint({.a = carrier, .b = planet});
  world.add_joint({.a = sun, .b = planet, .kind = Gear{-3, carrier}});
  step_for(world, 2);
  EXPECT_NEAR(world.state(planet).angle, 4 * world.state(carrier).angle, 1e-4);
  EXPECT_NEAR(world.state(planet).angular_velocity, 4, 1e-3);
}

TEST(Drive, FrictionIsTheSameInEveryDirection) {
  World world;
  world.spawn({.shape = Circle{0.5}, .velocity = {3.6, 4.8}, .angular_velocity = 4, .mass = 1});
  world.add_joint({.b = 1, .kind = Drive{.max_force = 2, .max_torque = 0.25}});
  step_for(world, 5);

  EXPECT_NEAR(world.state(1).position.x, 5.4, 1e-3);
  EXPECT_NEAR(world.state(1).position.y, 7.2, 1e-3);
  EXPECT_NEAR(world.state(1).angle, 4, 1e-3);
  EXPECT_TRUE(world.state(1).asleep);
}

TEST(Drive, ADragPullsNoHarderThanItMayAndArrives) {
  World world;
  world.spawn({.shape = Circle{0.5}, .mass = 2});
  world.add_joint(
      {.b = 1, .kind = Drive{.max_force = 100, .target = Vec2{3, 4}, .spring = JointSpring{3, 1}}});
  step_for(world, 0.1);
  EXPECT_NEAR(size_of(world.state(1).velocity), 5, 1e-3);

  step_for(world, 5);
  EXPECT_LT(gap_of(world.joint_state(1)), 1e-3);
}

}  // namespace
}  // namespace foretick::workloads

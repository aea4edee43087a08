#include <gtest/gtest.h>

#include "joints/machines.hpp"

namespace foretick::workloads {
namespace {

TEST(Ends, AKinematicBodyTowsItsLoadOverASeam) {
  World world({.bounds = Bounds{{0, 0}, {10, 10}, Edge::wrap}});
  world.spawn(
      {.shape = Circle{0.2}, .position = {4, 5}, .velocity = {7, 0}, .motion = Motion::kinematic});
  world.spawn({.shape = Circle{0.2}, .position = {2, 5}});
  world.add_joint({.a = 1, .b = 2, .kind = Distance{}});
  step_for(world, 2);

  EXPECT_NEAR(world.state(2).position.x, 6, 1e-4);
  EXPECT_NEAR(world.state(2).velocity.x, 7, 1e-4);
}

TEST(Ends, ACharacterIsNotHeldBackByWhatItDrags) {
  const auto walk = [](bool drags) {
    World world(earth);
    world.spawn({.shape = Box{100, 1}, .position = {0, -0.5}, .motion = Motion::fixed});
    world.spawn({.shape = Box{0.5, 1}, .position = {0, 0.51}, .motion = Motion::character});
    world.spawn({.shape = Box{1, 1}, .position = {-2, 0.5}, .mass = 100});
    if (drags) {
      world.add_joint({.a = 2, .b = 3, .kind = Distance{}});
    }
    world.apply(Walk{2, 3});
    step_for(world, 2);
    return world.states();
  };

  const std::vector<EntityState> dragging = walk(true);
  EXPECT_EQ(dragging[1].position, walk(false)[1].position);
  EXPECT_NEAR(dragging[2].position.x, dragging[1].position.x - 2, 0.01);
  EXPECT_GT(dragging[2].position.x, 2);
}

TEST(Ends, MeetOnlyIfAskedTo) {
  for (const bool collide : {false, true}) {
    World world;
    world.spawn({.shape = Box{1, 1}, .motion = Motion::fixed});
    world.spawn({.shape = Box{1, 1}, .position = {-5, 0}, .velocity = {100, 0}});
    world.add_joint({.a = 1, .b = 2, .collide = collide, .kind = Prismatic{}});
    step_for(world, 0.5);
    EXPECT_NEAR(world.state(2).position.x, collide ? -1 : 45, 0.01);
  }
}

TEST(JointSleep, AMechanismSleepsAndWakesAsOne) {
  World world(earth);
  const EntityId tip = add_row(world, 3, {1, 1}, Weld{});
  step_for(world, 1);
  EXPECT_TRUE(std::ranges::all_of(world.states(), &EntityState::asleep));
  EXPECT_NEAR(world.joint_state(1).force, 3 * g, 0.01);

  world.apply(SetVelocity{tip, {0, 1}});
  world.step();
  EXPECT_TRUE(std::ranges::none_of(world.states(), &EntityState::asleep));
}

TEST(JointSleep, WhatIsStillStaysAwakeWhileAPartOfItMoves) {
  World world(earth);
  const EntityId post = add_row(world, 1, {1, 1}, Weld{});
  const EntityId wheel =
      world.spawn({.shape = Circle{0.3}, .position = {0.5, 0}, .angular_velocity = 5});
  world.add_joint({.a = post, .b = wheel});
  step_for(world, 2);
  EXPECT_FALSE(world.state(post).asleep);
}

TEST(JointSleep, ABrakeSleepsAndASlowMotorDoesNot) {
  for (const double speed : {0.0, 1e-5}) {
    World world(earth);
    add_arm(world, Revolute{.motor = JointMotor{speed, 100}});
    step_for(world, 3);
    EXPECT_EQ(world.state(1).asleep, speed == 0);
    EXPECT_NEAR(world.state(1).angle, 3 * speed, 1e-6);
  }
}

}  // namespace
}  // namespace foretick::workloads

// Loose bodies that a mechanism carries.

#include <gtest/gtest.h>

#include "joints/machines.hpp"

namespace foretick::workloads {
namespace {

TEST(Cargo, StopsDeadWithTheTrayThatReachesItsLimit) {
  const JointSpec rope{.b = 1, .anchor_a = Vec2{0, 1}, .kind = Distance{.limits = {{.max = 8}}}};
  const JointSpec rail{.b = 1, .kind = Prismatic{.axis = Vec2{0, 1}, .limits = {{.min = -7}}}};
  for (const JointSpec& joint : {rope, rail}) {
    for (const double mass : {0.2, 2.0, 50.0, 150.0}) {
      World world(earth);
      world.spawn({.shape = Box{1, 0.1}, .mass = 2});
      const EntityId cargo =
          world.spawn({.shape = Box{0.3, 0.3}, .position = {0, 0.2}, .mass = mass});
      world.add_joint(joint);
      for (Tick tick = 0; tick < 120; ++tick) {
        world.step();
        ASSERT_LT(world.state(cargo).velocity.y, 0.2) << mass << ", tick " << tick;
      }
      EXPECT_NEAR(world.state(cargo).position.y, -6.8, 0.01) << mass;
    }
  }
}

TEST(Cargo, NeitherLeavesNorStallsADrumThatAMotorTurns) {
  const Compound drum{{{Box{1, 0.05}, {0, -0.5}},
                       {Box{1, 0.05}, {0, 0.5}},
                       {Box{0.05, 1}, {-0.5, 0}},
                       {Box{0.05, 1}, {0.5, 0}}}};
  for (const Shape& shape : {Shape(Circle{0.08}), Shape(Box{0.15, 0.15})}) {
    for (const double speed : {3.0, 10.0, 20.0, 40.0}) {
      World world(earth);
      const EntityId id = world.spawn({.shape = drum, .mass = 2});
      const EntityId cargo = world.spawn({.shape = shape, .position = {-0.3, -0.3}, .mass = 0.5});
      world.add_joint({.b = id, .kind = Revolute{.motor = {{.speed = speed, .max_force = 1e4}}}});
      step_for(world, 3);
      EXPECT_NEAR(world.state(id).angle / (3 * speed), 1, 0.01) << speed;
      EXPECT_LT(size_of(world.state(cargo).position), 0.65) << speed;
    }
  }
}

}  // namespace
}  // namespace foretick::workloads

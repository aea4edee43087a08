#include <gtest/gtest.h>

#include "joints/machines.hpp"
#include "workloads/random.hpp"
#include "workloads/seeds.hpp"

namespace foretick::workloads {
namespace {

EntitySpec shot(Vec2 position, Vec2 velocity, double restitution) {
  return {.shape = Circle{0.05},
          .position = position,
          .velocity = velocity,
          .mass = 1,
          .restitution = restitution,
          .friction = 0};
}

TEST(Blow, MeetsTheMassOfAWholeWeldedRow) {
  for (const double restitution : {0.0, 0.5, 1.0}) {
    for (const double speed : {3.0, 40.0, 5000.0}) {
      World world;
      add_row(world, 9, {1, 1}, Weld{});
      world.remove_joint(1);
      const EntityId id = world.spawn(shot({-1, 0}, {speed, 0}, restitution));
      step_for(world, 0.5);

      const double shared = (1 + restitution) * speed / 10;
      EXPECT_NEAR(world.state(9).velocity.x, shared, 0.003 * speed) << speed << ", " << restitution;
      EXPECT_NEAR(world.state(id).velocity.x, speed - 9 * shared, 0.003 * speed);
    }
  }
}

TEST(Blow, OpensADoorThatIsAsleep) {
  World world;
  const EntityId door = add_arm(world, Revolute{});
  step_for(world, 1);
  ASSERT_TRUE(world.state(door).asleep);

  const EntityId id = world.spawn(shot({1.5, -0.4}, {0, 8}, 1));
  step_for(world, 0.1);

  // Angular momentum about the hinge is kept, and so is energy.
  const double door_mass = (1 + (4 + 0.01) / 12) / (1.5 * 1.5);
  EXPECT_NEAR(world.state(door).angular_velocity, 2 * 8 / (1 + door_mass) / 1.5, 0.07);
  EXPECT_NEAR(world.state(id).velocity.y, 8 * (1 - door_mass) / (1 + door_mass), 0.07);
}

TEST(Blow, GoesThroughNewtonsCradleToTheLastBall) {
  World world(earth);
  for (int i = 0; i < 5; ++i) {
    const Vec2 peg{0.1 * i, 0};
    const Vec2 place = i == 0 ? Vec2{-0.28, -0.96} : Vec2{peg.x, -1};
    world.add_joint(rod_to(world.spawn(shot(place, {}, 1)), peg));
  }
  step_for(world, 1);

  EXPECT_NEAR(world.state(5).position.x, 0.4 + 0.28, 0.01);
  for (EntityId id = 1; id < 5; ++id) {
    EXPECT_NEAR(world.state(id).position.x, 0.1 * static_cast<double>(id - 1), 0.01) << id;
  }
}

TEST(Breaking, AShotLosesOnlyTheStrengthOfWhatItBreaks) {
  for (const double strength : {6.0, 600.0, 2400.0}) {
    World world;
    world.spawn({.shape = Box{1, 1}, .mass = 1});
    world.add_joint({.b = 1, .break_force = strength, .kind = Weld{}});
    world.spawn(shot({-3, 0}, {50, 0}, 0));
    const std::vector<Event> breaks = of_type(run(world, 30).events, EventType::broken);

    ASSERT_EQ(breaks.size(), 1U) << strength;
    EXPECT_NEAR(breaks[0].value, strength, 1e-6 * strength);
    EXPECT_NEAR(world.state(1).velocity.x, (50 - strength / 60) / 2, 0.05);
    EXPECT_NEAR(world.state(2).velocity.x, (50 - strength / 60) / 2, 0.05);
  }
}

TEST(Breaking, AStrongWeldStopsTheShot) {
  World world;
  world.spawn({.shape = Box{1, 1}, .mass = 1});
  world.add_joint({.b = 1, .break_force = 3100, .kind = Weld{}});
  world.spawn(shot({-3, 0}, {50, 0}, 0));
  step_for(world, 0.5);

  EXPECT_TRUE(world.contains_joint(1));
  EXPECT_NEAR(world.state(2).position.x, -0.55, 0.01);
}

TEST(Breaking, OnlyTheWeakestLinkGoes) {
  World world(earth);
  for (EntityId id = 1; id <= 5; ++id) {
    const Vec2 top{0, 1 - static_cast<double>(id)};
    world.spawn({.shape = Box{0.1, 1}, .position = {0, top.y - 0.5}, .mass = id == 5 ? 100 : 1});
    world.add_joint({.a = id - 1, .b = id, .anchor = top, .break_force = id == 3 ? 400 : 800});
  }
  const std::vector<Event> breaks = of_type(run(world, 30).events, EventType::broken);

  ASSERT_EQ(breaks.size(), 1U);
  EXPECT_EQ(breaks[0].joint, 3U);
}

TEST(Breaking, ABeamSnapsAtItsRootByTorque) {
  for (const double strength : {120.0, 130.0}) {
    World world(earth);
    add_row(world, 5, {1, 1}, Weld{});
    world.apply(SetJoint{.id = 1, .break_torque = strength});
    step_for(world, 1);
    EXPECT_EQ(world.contains_joint(1), strength > 5 * g * 2.5);
  }
}

// No torque stops the spin of the last body, so the welds that hold it to the ground cannot be met.
TEST(Breaking, WeldsThatContradictEachOtherFlingNothing) {
  for (std::uint64_t seed = 1; seed <= seed_count(200); ++seed) {
    Random random(seed);
    World world;
    const int count = 1 + static_cast<int>(random.below(4));
    const EntityId last = add_row(world, count, {1, 0.2}, Weld{});
    const EntityId spinner = world.spawn({.shape = Circle{0.3},
                                          .position = {count + 0.5, random.uniform(-2, 2)},
                                          .velocity = {random.uniform(-5, 5), 30},
                                          .angular_velocity = 0.1,
                                          .mass = random.uniform(0.5, 5),
                                          .fixed_rotation = true});
    world.add_joint({.a = last, .b = spinner, .kind = Weld{}});
    for (const JointState& joint : world.joint_states()) {
      world.apply(SetJoint{.id = joint.id, .break_force = random.uniform(100, 300)});
    }

    const double before = energy_of(world);
    ASSERT_FALSE(of_type(run(world, 1).events, EventType::broken).empty()) << "seed " << seed;
    ASSERT_LT(energy_of(world), before) << "seed " << seed;
  }
}

}  // namespace
}  // namespace foretick::workloads

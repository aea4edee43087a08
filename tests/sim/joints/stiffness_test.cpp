#include <gtest/gtest.h>

#include "joints/machines.hpp"
#include "workloads/crowds.hpp"

namespace foretick::workloads {
namespace {

/// Twenty links of half a unit, held out level with a load on the end.
World loaded_chain(double load, int tick_rate) {
  World world({.tick_rate = tick_rate, .gravity = {0, -g}});
  const EntityId last = add_row(world, 20, {0.5, 0.1});
  const EntityId ball = world.spawn({.shape = Circle{0.5}, .position = {10.5, 0}, .mass = load});
  world.add_joint({.a = last, .b = ball, .anchor = Vec2{10, 0}});
  return world;
}

TEST(Chain, SwingsAHeavyLoadWithoutStretchingOrGainingEnergy) {
  for (const auto& [load, tick_rate] : {std::pair{100.0, 60}, {100.0, 20}, {10'000.0, 60}}) {
    World world = loaded_chain(load, tick_rate);
    const double start = energy_of(world);
    const double drop = load * g * 10;
    double furthest = 0;
    while (world.tick() < 10 * Tick{tick_rate}) {
      world.step();
      ASSERT_LT(total_gap(world), 0.01 * 10) << load << " at " << world.tick();
      ASSERT_LT(energy_of(world), start + 1e-6 * drop) << load << " at " << world.tick();
      furthest = std::min(furthest, world.state(21).position.x);
    }
    EXPECT_LT(furthest, -10) << load;
  }
}

TEST(Chain, OfRopesComesTautWithoutStretching) {
  World world(earth);
  for (EntityId id = 1; id <= 10; ++id) {
    world.spawn({.shape = Circle{0.05},
                 .position = {0.4 * static_cast<double>(id), 0},
                 .mass = id == 10 ? 200 : 1});
    world.add_joint({.a = id - 1,
                     .b = id,
                     .anchor_a = Vec2{},
                     .kind = Distance{.limits = JointLimits{0, 0.5}}});
  }
  while (world.tick() < 300) {
    world.step();
    ASSERT_LT(size_of(world.state(10).position), 5.05) << world.tick();
  }
}

TEST(Weld, ALongBeamDoesNotSagAndItsRootCarriesItAll) {
  World world(earth);
  const EntityId tip = add_row(world, 100, {1, 1}, Weld{});
  step_for(world, 2);

  EXPECT_NEAR(world.state(tip).position.y, 0, 1e-3);
  EXPECT_NEAR(world.joint_state(1).force, 100 * g, 10);
  EXPECT_NEAR(world.joint_state(1).torque, 100 * g * 50, 500);
}

TEST(Weld, AThrownBeamFliesAsAStoneDoesAndCarriesNothing) {
  World world(earth);
  const EntityId tip = add_row(world, 3, {1, 1}, Weld{});
  world.step();
  world.remove_joint(1);
  for (EntityId id = 1; id <= tip; ++id) {
    world.apply(SetVelocity{id, {3, 20}});
    world.apply(SetAngularVelocity{id, 0});
  }
  step_for(world, 1);

  EXPECT_NEAR(world.state(tip).position.x, 2.5 + 3, 1e-6);
  EXPECT_NEAR(world.state(tip).position.y, 20 - g / 2, 1e-6);
  EXPECT_NEAR(world.joint_state(2).force, 0, 1e-6);
}

TEST(Loops, TwinHingesShareTheirLoad) {
  World world(earth);
  world.spawn({.shape = Box{2, 1}, .mass = 4});
  world.add_joint({.b = 1, .anchor = Vec2{-1, 0}});
  world.add_joint({.b = 1, .anchor = Vec2{1, 0}});
  step_for(world, 1);
  EXPECT_NEAR(world.joint_state(1).force, 2 * g, 0.01);
  EXPECT_NEAR(world.joint_state(2).force, 2 * g, 0.01);
}

TEST(Loops, ACrankDrivesItsPistonByTheTextbook) {
  World world;
  const EntityId crank = add_arm(world, Revolute{.motor = JointMotor{5, 1e6}});
  const EntityId piston = world.spawn({.shape = Box{1, 1}, .position = {7, 0}, .mass = 50});
  world.add_joint({.b = piston, .kind = Prismatic{}});
  world.add_joint({.a = crank, .b = piston, .anchor_a = Vec2{1, 0}, .kind = Distance{}});
  while (world.tick() < 120) {
    world.step();
    const double angle = world.state(crank).angle;
    const double wanted = 2 * std::cos(angle) + std::sqrt(25 - std::pow(2 * std::sin(angle), 2));
    ASSERT_NEAR(world.state(piston).position.x, wanted, 1e-3);
  }
}

TEST(Loops, ABridgeThatIsTooShortForItsGapComesToRest) {
  World world(earth);
  const EntityId last = add_row(world, 10, {1, 0.2});
  world.add_joint({.b = last, .anchor_a = Vec2{13, 1}, .anchor_b = Vec2{0.5, 0}});
  step_for(world, 3);

  for (const EntityState& plank : world.states()) {
    EXPECT_NEAR(plank.position.y, plank.position.x / 13, 0.05);
    EXPECT_LT(size_of(plank.velocity), 0.01);
  }
}

TEST(Loops, ABridgeCarriesACrateOfFiftyPlanks) {
  World world(earth);
  const EntityId last = add_row(world, 12, {1, 0.3});
  world.add_joint({.b = last, .anchor_a = Vec2{11.5, 0}, .anchor_b = Vec2{0.5, 0}});
  const EntityId crate = world.spawn({.shape = Box{1.5, 1}, .position = {5.75, 1}, .mass = 50});
  step_for(world, 6);

  EXPECT_LT(total_gap(world), 0.012);
  EXPECT_GT(world.state(crate).position.y, -std::sqrt(36 - 5.75 * 5.75));
}

TEST(Net, OfHingesOrOfRodsHoldsItsShape) {
  for (const JointKind& kind : {JointKind(Revolute{}), JointKind(Distance{})}) {
    Workload net = net_of(24).workload;
    for (JointSpec& joint : net.joints) {
      joint.kind = kind;
      if (std::holds_alternative<Distance>(kind)) {
        joint.anchor_a = joint.anchor_b = Vec2{};
      }
    }
    World world = make_world(net);
    step_for(world, 2);

    const double length = std::holds_alternative<Distance>(kind) ? 1 : 0;
    for (const JointState& joint : world.joint_states()) {
      ASSERT_NEAR(gap_of(joint), length, 0.03) << kind.index();
    }
  }
}

TEST(Effort, IsInProportionToTheJointsHoweverTheyAreArranged) {
  const auto visits_per_joint = [](EntityId count, EntityId stride) {
    World world(earth);
    for (EntityId id = 1; id <= count; ++id) {
      world.spawn({.shape = Circle{0.1}, .position = {static_cast<double>(id), 0}, .group = 1});
      world.add_joint({.a = std::min<EntityId>(id - 1, 1), .b = id});
    }
    for (EntityId id = 1; id + stride <= count; ++id) {
      world.add_joint({.a = id, .b = id + stride, .kind = Distance{.length = 0.5}});
    }
    step_for(world, 0.1);
    return world.stats().solver_visits / world.joint_count();
  };

  // At most 64 substeps, each of a few solves.
  for (const auto& [count, stride] : {std::pair<EntityId, EntityId>{20, 1}, {500, 1}, {500, 37}}) {
    EXPECT_LE(visits_per_joint(count, stride), 64U * 6);
  }
}

}  // namespace
}  // namespace foretick::workloads

#include <gtest/gtest.h>

#include "foretick/behavior_context.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

World world_that_runs(BehaviorFunction function, const Limits& limits = {}) {
  World world({},
              {.limits = limits, .behaviors = BehaviorRegistry().add("it", std::move(function))});
  world.spawn({.shape = Circle{0.1}, .behaviors = {Custom{"it"}}});
  world.spawn({.shape = Box{1, 9}, .position = {2, 0}, .motion = Motion::fixed});
  return world;
}

TEST(JointsInBehaviors, AnArrowSticksWhereItHit) {
  World world = world_that_runs([](BehaviorContext& context) {
    if (!context.hits().empty() && context.joints().empty()) {
      const Collision& hit = context.hits().front();
      context.add_joint(
          {.a = hit.other, .b = context.self().id, .anchor = hit.point, .kind = Weld{}});
    }
  });
  world.apply(SetVelocity{1, {30, 0}});
  run(world, 10);

  ASSERT_EQ(world.joint_count(), 1U);
  const JointState weld = world.joint_states().front();
  EXPECT_GE(weld.id, first_derived_id);
  EXPECT_EQ(weld.a, 2U);
  EXPECT_NEAR(weld.anchor_a.x, 1.5, 0.01);
}

TEST(JointsInBehaviors, ItReadsOnlyItsOwnAndSeesThisTicksCommands) {
  World world = world_that_runs([](BehaviorContext& context) {
    context.state() = {static_cast<double>(context.joints().size()), context.joint(1) ? 1.0 : 0.0,
                       context.joint(2) ? 1.0 : 0.0};
  });
  world.add_joint({.b = 2});
  world.schedule({.action = AddJoint{{.id = 2, .b = 1}}});
  world.step();
  EXPECT_EQ(std::get<Custom>(world.spec(1).behaviors[0]).state, (std::vector<double>{1, 0, 1}));
}

TEST(JointsInBehaviors, ItsChangesActInOrderAndAreSkippedAsCommandsAre) {
  World world = world_that_runs([](BehaviorContext& context) {
    const EntityId bob = context.spawn({.shape = Circle{0.1}, .position = {0, -1}});
    const JointId rod = context.add_joint({.a = context.self().id, .b = bob, .kind = Distance{}});
    context.set_joint({.id = rod, .name = "rod"});
    context.remove_joint(context.add_joint({.b = bob}));
    context.remove_joint(99);
  });
  const std::vector<Event> skips = of_type(run(world, 1).events, EventType::skipped);
  ASSERT_EQ(skips.size(), 1U);
  EXPECT_EQ(skips[0].joint, 99U);
  ASSERT_EQ(world.joint_count(), 1U);
  EXPECT_EQ(world.joints().front().name, "rod");
}

TEST(JointsInBehaviors, ABadJointOrAFloodFailsTheStep) {
  World bad =
      world_that_runs([](BehaviorContext& context) { context.add_joint({.a = 1, .b = 1}); });
  EXPECT_EQ(error_of([&] { bad.step(); }), ErrorCode::invalid_argument);

  const auto flood = [](BehaviorContext& context) {
    while (true) {
      context.add_joint({.b = 1});
    }
  };
  World flooded = world_that_runs(flood, {.max_joints = 10});
  EXPECT_EQ(error_of([&] { flooded.step(); }), ErrorCode::limit_exceeded);
  EXPECT_EQ(flooded.joint_count(), 0U);
}

TEST(JointsInBehaviors, ACharacterWalksThroughWhatItIsJoinedTo) {
  for (const bool collide : {false, true}) {
    World world({.gravity = {0, -10}});
    world.spawn({.shape = Box{40, 1}, .position = {0, -1}, .motion = Motion::fixed});
    world.spawn({.shape = Box{1, 4}, .position = {2, 1.5}, .motion = Motion::fixed});
    world.spawn({.shape = Circle{0.5}, .motion = Motion::character, .character = {.walk = 4}});
    world.add_joint({.a = 2, .b = 3, .collide = collide, .kind = Distance{.limits = {{0, 50}}}});
    run(world, 60);
    EXPECT_NEAR(world.state(3).position.x, collide ? 1 : 4, 0.1);
  }
}

}  // namespace
}  // namespace foretick::workloads

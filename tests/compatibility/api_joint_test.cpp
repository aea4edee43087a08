#include <foretick/behavior_context.hpp>
#include <foretick/timeline.hpp>
#include <gtest/gtest.h>

namespace foretick::test {
namespace {

/// Entity 1, of weight 20, hangs 3 below the origin on joint 1.
World pendulum_at_rest(const Options& options = {}) {
  World world({.gravity = {0, -10}}, options);
  const EntityId bob = world.spawn({.shape = Circle{0.5}, .position = {0, -3}, .mass = 2});
  world.add_joint({.name = "rod", .b = bob, .anchor_a = Vec2{0, 0}, .kind = Distance{}});
  return world;
}

TEST(JointApi, AWorldListsReadsAndRemovesJoints) {
  World world = pendulum_at_rest();
  world.step();
  EXPECT_EQ(world.joint_count(), 1U);
  EXPECT_EQ(world.joint(1).b, 1U);
  EXPECT_EQ(world.joints_named("rod"), std::vector<JointId>{1});
  EXPECT_EQ(world.joints_of(1), std::vector<JointId>{1});
  EXPECT_NEAR(world.joint_states().at(0).force, 20, 0.01);

  world.remove_joint(1);
  EXPECT_FALSE(world.contains_joint(1));
}

TEST(JointApi, AnOutlookReadsJointsAtAnyTime) {
  Timeline timeline(pendulum_at_rest(), {.past = Ticks{0}, .future = Ticks{10}});
  timeline.submit({.tick = 5, .action = RemoveJoint{1}});
  EXPECT_EQ(timeline.joint_count(Ticks{4}), 1U);
  EXPECT_EQ(timeline.joints(Ticks{4}), std::vector{timeline.joint(1, Ticks{4}).value()});
  EXPECT_EQ(timeline.joints_named("rod", Ticks{4}), timeline.joints_of(1, Ticks{4}));
  EXPECT_NEAR(timeline.joint_state(1, Ticks{4}).value().force, 20, 0.01);
  EXPECT_FALSE(timeline.contains_joint(1, Ticks{6}));
  EXPECT_TRUE(timeline.joint_states(Ticks{6}).empty());
}

TEST(JointApi, ABehaviourReadsAndChangesItsJoints) {
  const auto swap_rod = [](BehaviorContext& context) {
    const JointId held = context.joints().at(0).id;
    if (context.joint(held).value().name == "rod") {
      context.remove_joint(held);
      context.add_joint({.name = "weld", .b = context.self().id, .kind = Weld{}});
    } else {
      context.set_joint({.id = held, .break_force = 99});
    }
  };
  World world = pendulum_at_rest({.behaviors = BehaviorRegistry().add("swap", swap_rod)});
  world.apply(SetBehaviors{1, {Custom{"swap"}}});
  world.step();
  world.step();
  ASSERT_EQ(world.joints().size(), 1U);
  EXPECT_EQ(world.joints()[0].name, "weld");
  EXPECT_EQ(world.joints()[0].break_force, 99);
}

}  // namespace
}  // namespace foretick::test

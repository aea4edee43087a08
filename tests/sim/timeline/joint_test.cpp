// What is particular to joints in a timeline. The differential test draws on them too.

#include <gtest/gtest.h>

#include <algorithm>

#include "foretick/timeline.hpp"
#include "foretick/verify.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

constexpr EntityId beam = 1;

/// Pendulums of three links. Link and joint `2 + 3 * n` are the top of the nth.
World pendulums(EntityId count, EntityId support) {
  World world({.gravity = {0, -10}});
  world.spawn({.shape = Box{2e4, 1}, .position = {0, 50}, .motion = Motion::fixed});
  for (EntityId n = 0; n < count; ++n) {
    EntityId above = support;
    for (const double x : {0.5, 1.5, 2.5}) {
      const double left = 10 * static_cast<double>(n);
      const EntityId link = world.spawn({.shape = Box{0.9, 0.1}, .position = {left + x, 0}});
      world.add_joint({.id = link, .a = above, .b = link, .anchor = Vec2{left + x - 0.5, 0}});
      above = link;
    }
  }
  return world;
}

void expect_future_of(World plain, const Outlook& outlook) {
  while (plain.tick() < outlook.last_tick()) {
    const Tick ahead = plain.tick() - outlook.tick();
    ASSERT_EQ(outlook.events(Ticks{ahead}, Ticks{ahead + 1}), as_predicted(plain.step()));
    ASSERT_EQ(outlook.hash(Ticks{ahead + 1}), plain.hash());
    ASSERT_FALSE(compare(plain, outlook.world(Ticks{ahead + 1})));
    ASSERT_EQ(outlook.joints(Ticks{ahead + 1}), plain.joints());
    ASSERT_EQ(outlook.joint_states(Ticks{ahead + 1}), plain.joint_states());
  }
}

TEST(JointsInTimelines, AWhatIfOnOneOfAThousandMechanismsRunsOnlyThatOne) {
  constexpr Tick ticks = 8;
  constexpr EntityId top = 2 + 3 * 500;
  for (const EntityId support : {EntityId{0}, beam}) {
    const World world = pendulums(1000, support);
    const Timeline timeline(world, {Ticks{0}, Ticks{ticks}});
    for (const Action& action : std::vector<Action>{
             ApplyImpulse{top + 2, {0, 0.1}}, RemoveJoint{top}, Destroy{top},
             SetJoint{.id = top, .break_force = 0}, AddJoint{{.a = support, .b = top + 2}}}) {
      const Branch branch = timeline.what_if(Plan{{{.action = action}}});
      EXPECT_EQ(branch.changes().stats.full_ticks, 0U);
      EXPECT_LE(branch.changes().stats.entity_ticks, 4U * ticks);
      EXPECT_LE(branch.changes().joints.size(), 4U);

      World plain = world;
      plain.schedule({.action = action});
      run(plain, ticks);
      EXPECT_EQ(branch.hash(Ticks{ticks}), plain.hash());
    }
  }
}

TEST(JointsInTimelines, AChangeToTheSupportReachesAllThatHangsFromIt) {
  World world = pendulums(4, beam);
  Timeline timeline(world, {Ticks{0}, Ticks{6}});
  const Command command{.tick = 2, .action = Destroy{beam}};
  const Changes changes = timeline.submit(command);
  world.schedule(command);
  expect_future_of(world, timeline);
  EXPECT_TRUE(std::ranges::includes(changes.joints, std::vector<JointId>{2, 5, 8, 11}));
}

TEST(JointsInTimelines, AnIdThatIsFreedGoesToACommandElsewhere) {
  World world = pendulums(40, 0);
  world.schedule({.tick = 3, .source = 1, .sequence = 1, .action = AddJoint{{.id = 2, .b = 100}}});
  world.schedule({.tick = 4, .source = 1, .sequence = 2, .action = SetJoint{2, "moved"}});
  Timeline timeline(world, {Ticks{6}, Ticks{6}});
  for (int tick = 0; tick < 5; ++tick) {
    timeline.advance();
  }
  EXPECT_EQ(timeline.joint(2).value().b, 2U);

  World late = world;
  late.schedule({1, 2, 1, 0, Destroy{2}});
  EXPECT_EQ(timeline.submit({1, 2, 1, 0, Destroy{2}}).stats.full_ticks, 0U);
  EXPECT_EQ(timeline.joint(2).value().b, 100U);
  expect_future_of(late, timeline);

  timeline.submit({1, 2, 1, 1, Withdraw{}});
  expect_future_of(world, timeline);
}

TEST(JointsInTimelines, InsideATickAJointIsWhereItsEntitiesAre) {
  World world;
  world.spawn({.shape = Circle{0.5}, .velocity = {60, 0}, .on_hit = {.destroy = true}});
  world.spawn({.shape = Box{1, 9}, .position = {2.5, 0}, .motion = Motion::fixed});
  world.add_joint({.b = 1, .kind = Prismatic{}});
  world.add_joint({.b = 1, .kind = Prismatic{}});
  world.schedule({.tick = 1, .action = RemoveJoint{2}});
  const Timeline timeline(world, {Ticks{0}, Ticks{3}});

  const JointState slider = timeline.joint_state(1, Ticks{1, 0.25}).value();
  EXPECT_NEAR(slider.coordinate, 1.25, 1e-3);
  EXPECT_EQ(slider.anchor_b, timeline.predict(1, Ticks{1, 0.25}).state.value().position);
  EXPECT_EQ(timeline.joint_states(Ticks{1}).size(), 2U);
  EXPECT_EQ(timeline.joint_states(Ticks{1, 0.25}), std::vector{slider});
  EXPECT_FALSE(timeline.joint(1, Ticks{1, 0.75}));  // It struck the wall half way through.
}

}  // namespace
}  // namespace foretick::workloads

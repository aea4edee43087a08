// Characters that stop and bear each other.

#include "behavior/playground.hpp"
#include "workloads/random.hpp"

namespace foretick::workloads::playground {
namespace {

EntitySpec blocker(Vec2 feet, double walk = 0) {
  return person(feet, {.walk = walk, .blocks = true});
}

double gap_between(const World& world, EntityId left, EntityId right) {
  return world.state(right).position.x - world.state(left).position.x - 0.8;
}

std::vector<Event> between_the_two(std::vector<Event> events) {
  std::erase_if(events, [](const Event& event) { return event.a != 1 || event.b != 2; });
  return events;
}

TEST(Blocking, TwoThatRunAtEachOtherStopWhereTheyMeet) {
  for (const auto& [left, right] : {std::pair{6.0, 6.0}, {6, 2}, {3, 0}, {900, 900}, {900, 0}}) {
    SCOPED_TRACE(testing::Message() << left << ", " << right);
    World world = with({blocker({-2.4, 0}, left), blocker({2.4, 0}, -right)});
    const std::vector<Event> events = between_the_two(run(world, 240).events);
    EXPECT_NEAR(world.state(1).position.x, -2.4 + 4 * left / (left + right), 0.005);
    EXPECT_NEAR(gap_between(world, 1, 2), 0, 0.002);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_TRUE(is_near(events[0].normal, {1, 0}));
  }
}

TEST(Blocking, ASlowOneIsNotRunIntoFromFarAway) {
  World world = with({blocker({-2.4, 0}, 900), blocker({2.4, 0}, -1)});
  world.step();
  EXPECT_NEAR(gap_between(world, 1, 2), 0.001, 0.001);
}

TEST(Blocking, TheirIdsDoNotMatter) {
  const EntitySpec jumper = blocker({-2, 0}, 3);
  const EntitySpec runner = blocker({2, 0}, -1);
  World world = with({jumper, runner});
  World swapped = with({runner, jumper});
  world.schedule({.tick = 5, .action = Jump{1, 7}});
  swapped.schedule({.tick = 5, .action = Jump{2, 7}});
  for (int tick = 0; tick < 180; ++tick) {
    checked_step(world);
    checked_step(swapped);
    ASSERT_EQ(world.state(1).position, swapped.state(2).position);
    ASSERT_EQ(world.state(2).position, swapped.state(1).position);
  }
}

TEST(Blocking, BothMustAskForIt) {
  World world = with({blocker({-2, 0}, 4), person({0, 0})});
  run(world, 60);
  EXPECT_NEAR(world.state(1).position.x, 2, 1e-9);
}

TEST(Blocking, AQueueNeverOverlapsWhateverEachDoes) {
  World world = with({blocker({0, 0}), blocker({1, 0}), blocker({2, 0}), blocker({3, 0})});
  Random random(1);
  for (int tick = 0; tick < 600; ++tick) {
    const EntityId id = 1 + random.below(4);
    world.apply(Walk{id, random.uniform(-9, 9) + 2 * (2.5 - static_cast<double>(id))});
    checked_step(world);
    for (EntityId left = 1; left < 4; ++left) {
      ASSERT_GE(gap_between(world, left, left + 1), 0) << "tick " << tick;
    }
  }
}

TEST(Blocking, ATowerGoesWhereItsBearerWalksAndJumps) {
  World world = with({blocker({0.2, 2.5}), blocker({0, 0}), blocker({0, 5})});
  run(world, 90);
  world.apply(Walk{2, 3});
  world.apply(Jump{2, 5});
  run(world, 30);
  EXPECT_TRUE(is_near(world.state(2).position, {1.5, 0.9 + 1.25}, 0.01));
  EXPECT_TRUE(is_near(world.state(1).position, {1.7, 2.7 + 1.25}, 0.01));
  EXPECT_TRUE(between_the_two(run(world, 90).events).empty());
  EXPECT_TRUE(is_near(world.state(1).position, {6.2, 2.7}, 0.01));
  EXPECT_TRUE(is_near(world.state(3).position, {6, 4.5}, 0.01));
  EXPECT_EQ(world.state(3).grounded, true);
}

TEST(Blocking, OneThatJumpsMeetsOneThatFalls) {
  World world = with({blocker({0, 0}), blocker({0, 4})});
  world.apply(Jump{1, 12});
  world.apply(SetVelocity{2, {0, -20}});
  for (int tick = 0; tick < 120; ++tick) {
    checked_step(world);
    ASSERT_GT(world.state(2).position.y - world.state(1).position.y, 1.79) << "tick " << tick;
  }
  EXPECT_TRUE(is_near(world.state(2).position, {0, 2.7}, 0.01));
}

TEST(Blocking, TwoOnOneSpotWalkOutOfEachOther) {
  World world = with({blocker({0, 0}, 2), blocker({0, 0})});
  run(world, 60);
  EXPECT_TRUE(is_near(world.state(1).position, {2, 0.9}, 0.01));
  EXPECT_TRUE(is_near(world.state(2).position, {0, 0.9}, 0.01));
}

}  // namespace
}  // namespace foretick::workloads::playground

// What a pair carried over a tick, and how fast it closed in.

#include <gtest/gtest.h>

#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

EntitySpec level_ground() {
  return {.shape = Box{100, 1}, .position = {0, -0.5}, .motion = Motion::fixed};
}

std::vector<Event> impacts_between(const std::vector<Event>& events, EntityId a, EntityId b) {
  std::vector<Event> found = of_type(events, EventType::impact);
  std::erase_if(found, [&](const Event& event) { return event.a != a || event.b != b; });
  return found;
}

double impulse_in(const std::vector<Event>& events) {
  double sum = 0;
  for (const Event& event : events) {
    sum += event.impulse;
  }
  return sum;
}

// The ground can stop an anvil's momentum, 50 x 20, only through the ball.
TEST(ImpactEvents, ABallUnderAnAnvilCarriesAllItsMomentum) {
  for (const bool covered : {false, true}) {
    World world({.gravity = {0, -10}});
    const EntityId floor = world.spawn(level_ground());
    const EntityId ball = world.spawn(
        {.shape = Circle{0.25}, .position = {0, 0.25}, .mass = 0.2, .impact_threshold = 20});
    if (covered) {
      world.spawn({.shape = Box{2, 0.2}, .position = {0, 0.6}, .mass = 0.2});
    }
    world.spawn({.shape = Box{1, 1},
                 .position = {0, covered ? 2.2 : 2},
                 .velocity = {0, -19.5},
                 .mass = 50});

    const std::vector<Event> events = run(world, 12).events;
    const std::vector<Event> from_above = impacts_between(events, ball, ball + 1);
    EXPECT_NEAR(impulse_in(from_above), 1000, 50) << covered;
    EXPECT_NEAR(impulse_in(impacts_between(events, floor, ball)), 1000, 50) << covered;
    EXPECT_NEAR(from_above.at(0).value, covered ? 0 : 20, 0.5);
    EXPECT_NEAR(from_above.at(0).point.y, 0.5, 0.05);
    EXPECT_NEAR(from_above.at(0).normal.y, 1, 1e-6);
  }
}

TEST(ImpactEvents, AreOffByDefaultAndHaveAThreshold) {
  // Equal elastic discs swap their velocities: 2 x 3.
  const auto impacts_at = [](std::optional<double> threshold) {
    World world;
    world.spawn({.shape = Circle{0.5}, .velocity = {2, 0}, .mass = 2, .restitution = 1});
    world.spawn({.shape = Circle{0.5},
                 .position = {1.51, 0},
                 .velocity = {-1, 0},
                 .mass = 2,
                 .impact_threshold = threshold});
    return of_type(run(world, 30).events, EventType::impact);
  };
  EXPECT_TRUE(impacts_at(std::nullopt).empty());
  EXPECT_TRUE(impacts_at(6.1).empty());

  const std::vector<Event> impacts = impacts_at(5.9);
  ASSERT_EQ(impacts.size(), 1U);
  EXPECT_NEAR(impacts[0].impulse, 6, 1e-9);
  EXPECT_NEAR(impacts[0].value, 3, 1e-9);
  EXPECT_NEAR(impacts[0].time_ms, 170, 1e-3);
}

TEST(ImpactEvents, AddUpAllOfATicksBounces) {
  // It crosses a gap of 1 ten times in the tick, and each bounce passes 2 x 600.
  World world({.bounds = Bounds{{0, 0}, {2, 10}, Edge::bounce}});
  world.spawn({.shape = Circle{0.5},
               .position = {1, 5},
               .velocity = {600, 0},
               .mass = 1,
               .restitution = 1,
               .impact_threshold = 2000});
  const std::vector<Event> impacts = impacts_between(run(world, 1).events, 1, 0);
  ASSERT_EQ(impacts.size(), 2U);
  EXPECT_NEAR(impacts[0].impulse, 6000, 1e-6);
  EXPECT_NEAR(impacts[1].impulse, 6000, 1e-6);
}

TEST(ImpactEvents, APairThatAlreadyTouchesHasItsSpeed) {
  World world({.gravity = {0, -10}, .sleep = false});
  world.spawn(level_ground());
  const EntityId crate =
      world.spawn({.shape = Box{1, 1}, .position = {0, 0.5}, .mass = 3, .impact_threshold = 1});
  EXPECT_TRUE(of_type(run(world, 30).events, EventType::impact).empty());  // It weighs 0.5 a tick.

  world.apply(SetVelocity{crate, {0, -4}});
  const std::vector<Event> events = run(world, 1).events;
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].type, EventType::impact);
  EXPECT_NEAR(events[0].value, 4, 1e-3);
  EXPECT_NEAR(events[0].impulse, 3 * 4 + 0.5, 0.5);
}

TEST(ImpactEvents, EveryKindOfBeginHasItsSpeed) {
  const auto speed_of = [](const EntitySpec& mover) {
    World world;
    world.spawn({.shape = Box{1, 10}, .position = {3, 0}, .motion = Motion::fixed});
    world.spawn(mover);
    return of_type(run(world, 60).events, EventType::begin).at(0).value;
  };
  EXPECT_NEAR(speed_of({.shape = Circle{0.5}, .velocity = {4, 3}}), 4, 1e-9);
  EXPECT_NEAR(speed_of({.shape = Circle{0.5}, .velocity = {4, 3}, .sensor = true}), 4, 1e-9);
  EXPECT_NEAR(speed_of({.shape = Box{1, 1}, .motion = Motion::character, .character = {.walk = 4}}),
              4, 1e-9);
}

TEST(ImpactEvents, ABadThresholdIsRefused) {
  EXPECT_EQ(error_of([] { World().spawn({.shape = Circle{1}, .impact_threshold = -1}); }),
            ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace foretick::workloads

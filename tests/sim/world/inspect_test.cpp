#include "foretick/inspect.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace foretick {
namespace {

/// 200 discs of radius 1, four apart, and one of radius 50 beside them.
World gravel_and_boulder() {
  World world;
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < 20; ++column) {
      world.spawn({.shape = Circle{1}, .position = {4.0 * column - 30, 4.0 * row - 15}});
    }
  }
  world.spawn({.shape = Circle{50}, .position = {200, 0}});
  return world;
}

void expect_contact(const ContactPoint& actual, const ContactPoint& expected, double tolerance) {
  EXPECT_EQ(actual.a, expected.a);
  EXPECT_EQ(actual.b, expected.b);
  EXPECT_NEAR(actual.point.x, expected.point.x, tolerance);
  EXPECT_NEAR(actual.point.y, expected.point.y, tolerance);
  EXPECT_NEAR(actual.normal.x, expected.normal.x, tolerance);
  EXPECT_NEAR(actual.normal.y, expected.normal.y, tolerance);
}

TEST(Inspect, AnEmptyWorldHasNothingToShow) {
  const Inspection inspection = inspect(World());

  EXPECT_TRUE(inspection.cells.empty());
  EXPECT_TRUE(inspection.contacts.empty());
}

TEST(Inspect, CountsWhatTheComingStepDoesAndChangesNothing) {
  World world = gravel_and_boulder();
  world.schedule({.action = SetVelocity{1, {600, 0}}});
  const std::uint64_t hash = world.hash();

  const StepStats stats = inspect(world).stats;

  EXPECT_EQ(world.hash(), hash);
  world.step();
  EXPECT_EQ(stats.awake, 201);
  EXPECT_GT(stats.candidates, 0);
  EXPECT_EQ(stats.candidates, world.stats().candidates);
  EXPECT_EQ(stats.exact_tests, world.stats().exact_tests);
}

TEST(Inspect, EachEntitysLowerCornerIsInACellOfItsSize) {
  const World world = gravel_and_boulder();
  const Inspection inspection = inspect(world);

  ASSERT_EQ(inspection.stats.levels.size(), 2);
  EXPECT_EQ(inspection.cells.size(), world.size());
  for (const EntityState& state : world.states()) {
    const double radius = std::get<Circle>(world.spec(state.id).shape).radius;
    const Vec2 corner{state.position.x - radius, state.position.y - radius};
    const auto holds = [&](const GridCell& cell) {
      const auto& [min, max] = cell.area;
      return cell.level == (radius == 1 ? 0 : 1) && cell.entities == 1 && min.x <= corner.x &&
             corner.x <= max.x && min.y <= corner.y && corner.y <= max.y &&
             max.x - min.x < 2.1 * radius;
    };
    EXPECT_TRUE(std::ranges::any_of(inspection.cells, holds)) << state.id;
  }
}

TEST(Inspect, ABoxAsleepOnAWallTouchesItAtTwoCorners) {
  World world({.gravity = {0, -10}, .bounds = Bounds{{0, 0}, {10, 10}}});
  world.spawn({.shape = Box{2, 1}, .position = {5, 0.6}});
  for (int tick = 0; tick < 120; ++tick) {
    world.step();
  }
  ASSERT_TRUE(world.state(1).asleep);

  std::vector<ContactPoint> contacts = inspect(world).contacts;

  ASSERT_EQ(contacts.size(), 2);
  std::ranges::sort(contacts, {}, [](const ContactPoint& contact) { return contact.point.x; });
  expect_contact(contacts[0], {1, 0, {4, 0}, {0, -1}}, 0.02);
  expect_contact(contacts[1], {1, 0, {6, 0}, {0, -1}}, 0.02);
}

TEST(Inspect, ABounceWithinTheStepIsAContact) {
  World world;
  world.spawn({.shape = Circle{1}, .velocity = {120, 0}, .restitution = 1});
  world.spawn({.shape = Circle{1}, .position = {3, 0}});

  const std::vector<ContactPoint> contacts = inspect(world).contacts;

  ASSERT_EQ(contacts.size(), 1);
  expect_contact(contacts[0], {1, 2, {2, 0}, {1, 0}}, 1e-6);
}

TEST(Inspect, AContactReachesAcrossTheSeamAndAWrapIsNone) {
  World world({.bounds = Bounds{{0, 0}, {10, 10}, Edge::wrap}});
  world.spawn({.shape = Circle{1}, .position = {9, 5}, .sensor = true});
  world.spawn({.shape = Circle{1}, .position = {0.5, 5}});
  world.spawn({.shape = Circle{0.1}, .position = {5, 8.5}, .velocity = {0, 60}});
  world.step();

  const std::vector<ContactPoint> contacts = inspect(world).contacts;

  ASSERT_EQ(contacts.size(), 1);
  expect_contact(contacts[0], {1, 2, {9.75, 5}, {1, 0}}, 1e-6);
}

TEST(Inspect, ADestroyedEntityLeavesNoContact) {
  World world;
  world.spawn({.shape = Circle{1}, .sensor = true});
  world.spawn({.shape = Circle{1}, .position = {1, 0}});
  world.step();
  world.destroy(2);

  EXPECT_TRUE(inspect(world).contacts.empty());
}

}  // namespace
}  // namespace foretick

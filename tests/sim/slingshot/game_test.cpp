// Plays the game of examples/slingshot.

#include "slingshot/game.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace foretick {
namespace {

using slingshot::Bird;

/// The velocity that takes a bird from the sling to a point in so many seconds.
Vec2 aimed_at(Vec2 point, double seconds) {
  return (point - slingshot::sling) / seconds - (seconds / 2) * slingshot::gravity;
}

/// Until the bird is gone and all is at rest.
std::vector<Event> play(World& world, const Command& shot) {
  world.schedule(shot);
  std::vector<Event> events;
  do {
    std::ranges::copy(world.step(), std::back_inserter(events));
  } while ((world.stats().awake > 0 || !world.named("bird").empty()) && world.tick() < 2000);
  EXPECT_EQ(world.stats().awake, 0U);
  return events;
}

/// What is missing from the level, by the game's table of points.
double worth_of_the_missing(const World& world) {
  const auto missing = [&](const char* name, double count) {
    return count - static_cast<double>(world.named(name).size());
  };
  return 100 * missing("wood", 12) + 300 * missing("stone", 3) + 500 * missing("barrel", 1) +
         5000 * missing("target", 3);
}

TEST(Slingshot, TheLevelStandsUnharmedAndSleeps) {
  World world = slingshot::new_game();
  EntityId id = 0;
  for (const EntitySpec& built : slingshot::level()) {
    ++id;
    EXPECT_LT(distance(world.state(id).position, built.position), 0.02);
    EXPECT_EQ(world.spec(id).behaviors, built.behaviors) << built.name << " " << id;
  }
  EXPECT_TRUE(world.step().empty());
  EXPECT_EQ(world.stats().awake, 0U);
}

TEST(Slingshot, AShotThatFallsShortScoresNothing) {
  World world = slingshot::new_game();
  EXPECT_EQ(slingshot::score(play(world, slingshot::shot(Bird::stone, {1, 1}))), 0);
  EXPECT_EQ(world.size(), slingshot::level().size());
}

TEST(Slingshot, AStoneThroughTheFirstTowerScoresForAllThatBreaks) {
  World world = slingshot::new_game();
  const std::vector<Event> events =
      play(world, slingshot::shot(Bird::stone, aimed_at({13, 0.75}, 0.55)));
  EXPECT_TRUE(world.named("barrel").empty());
  EXPECT_LT(world.named("target").size(), 3U);
  EXPECT_EQ(slingshot::score(events), worth_of_the_missing(world));
}

TEST(Slingshot, ABombBreaksWhatItNeverTouches) {
  World world = slingshot::new_game();
  const EntityId barrel = world.named("barrel").at(0);
  const std::vector<Event> events =
      play(world, slingshot::shot(Bird::bomb, aimed_at({11.6, 0.3}, 3.5)));
  const EntityId bird = events.at(0).a;  // Of its spawn.
  for (const Event& event : events) {
    EXPECT_FALSE(event.a == barrel && event.b == bird);
  }
  EXPECT_FALSE(world.contains(barrel));
  EXPECT_EQ(slingshot::score(events), worth_of_the_missing(world));
}

TEST(Slingshot, AShotIsTheSameOnAnyThreadsAndInSnapshotsAndTimelines) {
  World world = slingshot::new_game();
  world.schedule(slingshot::shot(Bird::bomb, aimed_at({13, 2.5}, 0.55)));
  EXPECT_FALSE(verify(world, 90).divergence);
}

}  // namespace
}  // namespace foretick

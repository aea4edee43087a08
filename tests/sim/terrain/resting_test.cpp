#include <gtest/gtest.h>

#include "terrain/ground.hpp"

namespace foretick {
namespace {

/// Falls by one pixel in `run`, from y = 40 at x = 0.
TextRows ramp(int run) {
  return drawn(900, 60 + 900 / run, [run](int x, int y) { return y >= 40 + x / run; });
}

TEST(Terrain, BodiesLandOnAFloorAndFallAsleep) {
  World world = world_on(flat_floor());
  const Mask sprite{Bitmap::from_text(drawn(16, 16, [](int x, int y) { return y > 7 || x < 8; }))};
  const std::vector<EntityId> ids{world.spawn({.shape = Circle{8}, .position = {64, 0}}),
                                  world.spawn({.shape = Box{16, 16}, .position = {128, -900}}),
                                  world.spawn({.shape = trace(sprite), .position = {190.3, 5}})};
  run(world, 240);
  for (const EntityId id : ids) {
    EXPECT_NEAR(world.state(id).position.y, 32, 0.05);
    EXPECT_TRUE(world.state(id).asleep);
  }
}

TEST(Terrain, ABoxSlidesOverSeamsWithoutSlowing) {
  for (const double speed : {-700.0, -40.0, 40.0, 200.0, 700.0}) {
    World world = world_on(flat_floor(), 0);
    const EntityId box = world.spawn(
        {.shape = Box{16, 16}, .position = {speed > 0 ? 40.0 : 920.0, 32}, .velocity = {speed, 0}});
    for (int tick = 0; tick < 70; ++tick) {
      world.step();
      ASSERT_NEAR(world.state(box).velocity.x, speed, 0.01) << tick;
      ASSERT_NEAR(world.state(box).position.y, 32, 0.05) << tick;
    }
  }
}

TEST(Terrain, ASkiddingDiscRollsOnAtTwoThirdsOfItsSpeed) {
  for (const double speed : {60.0, 300.0, 600.0}) {
    World world = world_on(flat_floor());
    const EntityId disc =
        world.spawn({.shape = Circle{8}, .position = {20, 32}, .velocity = {speed, 0}});
    for (int tick = 0; tick < 100; ++tick) {
      world.step();
      ASSERT_NEAR(world.state(disc).position.y, 32, 0.05) << tick;
    }
    EXPECT_NEAR(world.state(disc).velocity.x, speed * 2 / 3, speed / 100);
    EXPECT_NEAR(world.state(disc).angular_velocity, speed * 2 / 3 / 8, speed / 800);
  }
}

TEST(Terrain, ABoxSlidesDownARaggedWallInFreeFall) {
  World world = world_on(drawn(20, 600, [](int x, int y) { return x >= 10 - y % 5; }), 0);
  const EntityId box = world.spawn({.shape = Box{16, 16}, .position = {28, 10}});
  for (int tick = 0; tick < 60; ++tick) {
    world.apply(ApplyForce{box, {-256 * gravity, 0}});
    world.step();
  }
  EXPECT_NEAR(world.state(box).velocity.y, gravity, 1);
  EXPECT_NEAR(world.state(box).position.x, 28, 0.05);
}

TEST(Terrain, BodiesRunDownRampsNearlyAsOnSmoothOnes) {
  for (const int steps : {1, 2, 3}) {
    for (const bool is_disc : {true, false}) {
      SCOPED_TRACE(testing::Message() << "1 in " << steps << (is_disc ? ", disc" : ", box"));
      World world = world_on(ramp(steps), is_disc ? 1 : 0);
      const double angle = std::atan(1.0 / steps);
      const double x = 30.0 + steps;
      const Vec2 start{x + 12 * std::sin(angle), 40 + 30.0 / steps - 12 * std::cos(angle)};
      const EntityId body = world.spawn(
          {.shape = is_disc ? Shape(Circle{12}) : Box{24, 24}, .position = start, .angle = angle});
      run(world, 60);

      const double smooth = (is_disc ? 2.0 / 3 : 1) * gravity * std::sin(angle) / 2;
      const Vec2 end = world.state(body).position;
      const double travel = std::hypot(end.x - start.x, end.y - start.y);
      // A box lies on many corners at once, but a disc strikes each in turn.
      EXPECT_NEAR(travel / smooth, 1, is_disc ? 0.25 : 0.02);
      EXPECT_NEAR(end.y - start.y, (end.x - start.x) / steps, 2);
    }
  }
}

TEST(Terrain, FrictionHoldsABoxOnARamp) {
  World world = world_on(ramp(4));
  const EntityId box =
      world.spawn({.shape = Box{24, 24}, .position = {100, 51}, .angle = std::atan(0.25)});
  run(world, 180);
  EXPECT_NEAR(world.state(box).position.x, 100, 2);
  EXPECT_TRUE(world.state(box).asleep);
}

TEST(Terrain, AFastShotMeetsAWallOnePixelThickOrPassesItsGap) {
  World world;
  world.spawn({.shape = mask_of({"#", "#", ".", ".", "#", "#"}),
               .position = {100, 0},
               .motion = Motion::fixed});
  EntitySpec shot{.shape = Circle{0.4}, .velocity = {9000, 0}, .motion = Motion::kinematic};
  shot.position = {0, 3};
  world.spawn(shot);
  shot.position = {0, 1};
  const EntityId low = world.spawn(shot);

  const std::span<const Event> events = world.step();
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[0].b, low);
  EXPECT_NEAR(events[0].time_ms, 99.6 / 9, 1e-6);
  EXPECT_NEAR(events[1].time_ms, 101.4 / 9, 1e-6);
}

}  // namespace
}  // namespace foretick

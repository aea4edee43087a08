#include <cmath>
#include <numbers>

#include "character/stage.hpp"

namespace foretick::detail::testing {
namespace {

using OnPlatform = EveryWalker;
INSTANTIATE_TEST_SUITE_P(Character, OnPlatform, every_walker(), name_of);

TEST_P(OnPlatform, RidesInAnyDirectionAndWalksRelativeToIt) {
  const Shape platform = level({slab(-100, 0, 100, 2)});
  for (const Vec2 velocity : {Vec2{70, 0}, Vec2{-40, -300}, Vec2{25, 900}}) {
    Stage stage(body(), {0, 0});
    Segment& motion = stage.add(platform, {}, upward).shape.segment;
    stage.tick();
    motion.velocity = velocity;
    motion.acceleration = {10, 40};
    stage.walker.walk = 30;

    EXPECT_TRUE(stage.stays_grounded(60));
    EXPECT_NEAR(stage.feet().x, velocity.x + 5 + 30, 1e-6);
    EXPECT_NEAR(stage.feet().y, velocity.y + 20, hair);
    EXPECT_NEAR(stage.walker.velocity.x, velocity.x + 10 + 30, 1e-6);
    EXPECT_NEAR(stage.walker.velocity.y, velocity.y + 40, 1e-6);
  }
}

TEST_P(OnPlatform, RidesOneThatTurns) {
  const Shape plank = level({slab(-100, -2, 100, 2)});
  for (const double spin : {0.5, -0.5}) {
    for (const std::optional<Vec2> one_way : {std::optional(upward), std::optional<Vec2>()}) {
      Stage stage(body(), {60, -2});
      Segment& motion = stage.add(plank, {}, one_way).shape.segment;
      stage.tick();
      motion.spin = spin;

      EXPECT_TRUE(stage.stays_grounded(60));
      const Vec2 grip = to_local(motion.pose, stage.last.touches.at(0).point);
      EXPECT_NEAR(grip.x, 60, 4.5);
      EXPECT_NEAR(grip.y, -2, hair);
      EXPECT_FALSE(stage.is_inside_solid());
    }
  }
}

TEST_P(OnPlatform, JumpsWithItsMomentum) {
  Stage stage(body(), {0, 0});
  stage.add(level({slab(-10, 0, 10, 2)})).shape.segment.velocity = {120, -60};
  stage.tick();
  stage.walker.jump = 300;
  stage.run(20);
  EXPECT_NEAR(stage.feet().y, -21 - 50, hair);

  stage.run(39);
  EXPECT_TRUE(stage.walker.grounded);
  EXPECT_NEAR(stage.feet().x, 120, 1e-6);
}

TEST_P(OnPlatform, IsPushedByAWallAtAnySpeed) {
  const Shape wall = level({slab(-21, -40, -20, 0)});
  for (const double speed : {50, 6000}) {
    Stage stage(body(), {0, 0});
    stage.add(Geometry::half_plane(upward), {});
    stage.add(wall).shape.segment.velocity = {speed, 0};
    stage.walker.walk = -20;

    EXPECT_TRUE(stage.stays_grounded(60));
    EXPECT_NEAR(stage.feet().x, speed - 16, hair);
    EXPECT_NEAR(stage.walker.velocity.x, speed, 1e-3);
    EXPECT_EQ(stage.last.touches.size(), 2U);
  }
}

TEST_P(OnPlatform, IsNeverShovedThroughAWall) {
  Stage stage(body(), {0, 0});
  stage.add(Geometry::half_plane(upward), {});
  stage.add(level({slab(50, -90, 51, 0)}));
  stage.add(Box{2, 40}, {-20, -20}).shape.segment.velocity = {9000, 0};
  stage.run(5);
  EXPECT_NEAR(stage.feet().x, 46, hair);
}

TEST(Character, IsCaughtByAFastRisingFloor) {
  Stage stage(Box{8, 16}, {0, 0});
  stage.add(Box{50, 2}, {0, 40}, upward).shape.segment.velocity = {0, -6000};
  stage.tick();
  EXPECT_TRUE(stage.walker.grounded);
  EXPECT_NEAR(stage.feet().y, -61, hair);
}

TEST(Character, FliesAlongTheParabolaOfItsVelocity) {
  Stage stage(Box{8, 16}, {0, 0});
  stage.walker.velocity = {100, -200};
  stage.run(30);
  stage.walker.walk = -40;
  stage.run(30);
  EXPECT_NEAR(stage.feet().x, 100 - 20, 1e-9);
  EXPECT_NEAR(stage.feet().y, -200 + gravity / 2, 1e-9);
}

TEST(Character, SlidesDownASteepSlopeWithoutFriction) {
  const double angle = 1.1;
  Stage stage(Circle{4}, {0, 4 - 4 / std::cos(angle)});
  stage.add(Geometry::half_plane({std::sin(angle), -std::cos(angle)}), {});
  const Vec2 start = stage.feet();
  stage.run(60);

  const double distance = gravity * std::sin(angle) / 2;
  EXPECT_FALSE(stage.walker.grounded);
  EXPECT_NEAR(stage.feet().x - start.x, distance * std::cos(angle), hair);
  EXPECT_NEAR(stage.feet().y - start.y, distance * std::sin(angle), hair);
}

TEST(Character, WalksLevelWhicheverWayIsDown) {
  for (const double angle : {0.4, 2.0, 3.0, 4.5}) {
    const Vec2 down{std::cos(angle), std::sin(angle)};
    const Vec2 level = (down.y > 0 ? -1 : 1) * perpendicular(down);
    Stage stage(Circle{4}, {0, 4});
    stage.walker.gravity = gravity * down;
    stage.walker.walk = 30;
    stage.add(Geometry::half_plane(-down), 20 * down);
    stage.run(60);

    EXPECT_TRUE(stage.walker.grounded);
    EXPECT_NEAR(length(stage.walker.pose.position - (16 * down + 30 * level)), 0, hair);
  }
}

TEST(Character, JumpsTowardPositiveYWithoutGravity) {
  Stage stage(Box{8, 16}, {0, 16});
  stage.walker.gravity = {};
  stage.add(Geometry::half_plane({0, 1}), {});
  EXPECT_TRUE(stage.stays_grounded(1));

  stage.walker.jump = 30;
  stage.run(60);
  EXPECT_NEAR(stage.walker.pose.position.y, 38, hair);
}

TEST(Character, ClimbsAStepInAnyUnitsAndFarFromTheOrigin) {
  for (const double unit : {1e-3, 1.0, 1e3}) {
    const Vec2 far{1e5 * unit, -1e5 * unit};
    Stage stage(Box{8 * unit, 16 * unit}, far);
    stage.walker.gravity = {0, gravity * unit};
    stage.walker.step_height = 4 * unit;
    stage.walker.walk = 60 * unit;
    stage.add(Box{200 * unit, 2 * unit}, far + unit * Vec2{0, 1});
    stage.add(Box{80 * unit, 4 * unit}, far + unit * Vec2{60, -2});

    EXPECT_TRUE(stage.stays_grounded(60));
    EXPECT_NEAR(length((stage.feet() - far) / unit - Vec2{60, -4}), 0, hair);
  }
}

TEST(Character, WalksWithAnOutlineOfManyPieces) {
  Polygon round;
  for (int i = 0; i < 64; ++i) {
    const double angle = i * std::numbers::pi / 32;
    round.points.push_back({4 * std::cos(angle), 4 * std::sin(angle)});
  }
  Stage stage(round, {0, -5});
  stage.add(Box{200, 2}, {0, 1});
  stage.add(Box{2, 100}, {51, 0});
  stage.walker.walk = 60;
  stage.run(60);
  EXPECT_NEAR(length(stage.feet() - Vec2{46, 0}), 0, hair);
}

}  // namespace
}  // namespace foretick::detail::testing

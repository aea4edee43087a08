// Small platform-game scenes, with a box of 8 by 16.

#include "character/stage.hpp"

namespace foretick::detail::testing {
namespace {

constexpr Box hero{8, 16};
constexpr Medium bitmap = Medium::mask;

void expect_standing_at(const Stage& stage, Vec2 position) {
  EXPECT_TRUE(stage.walker.grounded);
  EXPECT_NEAR(stage.walker.pose.position.x, position.x, hair);
  EXPECT_NEAR(stage.walker.pose.position.y, position.y, hair);
}

TEST(CharacterScene, ClimbsBitmapStairs) {
  Stage stage(hero, {10, 12});
  stage.add(terrain(bitmap, {slab(0, 12, 200, 14), slab(30, 9, 200, 12), slab(50, 6, 200, 9),
                             slab(70, 3, 200, 6)}));
  stage.walker.walk = 30;
  stage.run(240);
  expect_standing_at(stage, {130, -5});
}

TEST(CharacterScene, LandsOnTheNearerFloor) {
  Stage stage(hero, {10.5, 22.5});
  stage.add(terrain(bitmap, {slab(0, 0, 20, 1), slab(0, 40, 20, 41)}), {}, upward);
  stage.run(60);
  expect_standing_at(stage, {10.5, 32});
}

TEST(CharacterScene, JumpsThroughAFloor) {
  Stage stage(hero, {0, 0});
  stage.add(Box{100, 10}, {0, 5});
  stage.add(Box{100, 2}, {0, -29}, upward);
  stage.run(10);
  stage.walker.jump = 300;
  stage.run(110);
  expect_standing_at(stage, {0, -38});
}

TEST(CharacterScene, PassesAOneWayFloorFromTheSide) {
  Stage stage(Box{8, 8}, {-100, 4});
  stage.add(Box{100, 10}, {}, upward);
  stage.walker.gravity = {};
  stage.walker.velocity = {300, 0};
  stage.run(60);
  EXPECT_EQ(stage.walker.velocity, (Vec2{300, 0}));
  EXPECT_NEAR(length(stage.walker.pose.position - Vec2{200, 0}), 0, 1e-9);
}

TEST(CharacterScene, RidesARisingFloor) {
  Stage stage(hero, {0, 0});
  stage.add(Box{100, 2}, {0, 1}, upward).shape.segment.velocity = {0, -120};
  stage.run(120);
  expect_standing_at(stage, {0, -248});
}

TEST(CharacterScene, StandsOnASlope) {
  const double grade = 1 / std::sqrt(3.0);
  Stage stage(hero, {0, -4 * grade - 0.5});
  stage.add(Polygon{{{-100, 100 * grade}, {100, -100 * grade}, {100, 100}}});
  stage.run(600);
  expect_standing_at(stage, {0, -8 - 4 * grade});
}

TEST(CharacterScene, StopsAtAWall) {
  Stage stage(hero, {0, 0});
  stage.add(Box{400, 10}, {0, 5});
  stage.add(terrain(bitmap, {slab(50, -40, 51, 0)}));
  stage.walker.walk = 200;
  stage.run(60);
  expect_standing_at(stage, {46, -8});

  ASSERT_EQ(stage.last.touches.size(), 2U);
  EXPECT_EQ(stage.last.touches[0].id, 1U);
  EXPECT_EQ(stage.last.touches[1].id, 2U);
  EXPECT_NEAR(stage.last.touches[1].point.x, 50, 1e-9);
  EXPECT_EQ(stage.last.touches[1].normal, (Vec2{-1, 0}));
}

}  // namespace
}  // namespace foretick::detail::testing

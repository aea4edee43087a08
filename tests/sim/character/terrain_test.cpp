#include <cmath>

#include "character/stage.hpp"

namespace foretick::detail::testing {
namespace {

using OnTerrain = EveryWalker;
INSTANTIATE_TEST_SUITE_P(Character, OnTerrain, every_walker(), name_of);

Polygon floor() { return slab(-100, 0, 300, 20); }

Polygon stairs(int count, double tread, double riser) {
  std::vector<Vec2> points{{-100, 0}};
  for (int i = 0; i < count; ++i) {
    points.push_back({20 + i * tread, -i * riser});
    points.push_back({20 + i * tread, -(i + 1) * riser});
  }
  points.push_back({300, -count * riser});
  return ground_under(points);
}

/// Walks right from the origin to x = 180, where the ground is at `top`, and back.
void expect_there_and_back(Stage& stage, double speed, double top) {
  const int ticks = static_cast<int>(std::lround(180 / speed / dt));
  stage.walker.walk = speed;
  EXPECT_TRUE(stage.stays_grounded(ticks)) << speed;
  EXPECT_NEAR(stage.feet().x, 180, 0.2) << speed;
  EXPECT_NEAR(stage.feet().y, top, hair) << speed;

  stage.walker.walk = -speed;
  EXPECT_TRUE(stage.stays_grounded(ticks)) << speed;
  EXPECT_NEAR(stage.feet().x, 0, 0.2) << speed;
  EXPECT_NEAR(stage.feet().y, 0, hair) << speed;
}

TEST_P(OnTerrain, WalksAtItsSpeedAndSearchesOnceATick) {
  Stage stage(body(), {0, 0});
  stage.add(level({floor()}));
  stage.walker.walk = 90;

  EXPECT_TRUE(stage.stays_grounded(120));
  EXPECT_NEAR(stage.feet().x, 180, 1e-6);
  EXPECT_NEAR(stage.feet().y, 0, hair);
  EXPECT_NEAR(stage.walker.velocity.x, 90, 1e-9);
  EXPECT_EQ(stage.searches, 120);
  ASSERT_EQ(stage.last.touches.size(), 1U);
  EXPECT_NEAR(stage.last.touches[0].point.y, 0, 1e-6);
  EXPECT_NEAR(stage.last.touches[0].normal.y, -1, 1e-6);
}

TEST_P(OnTerrain, JumpsAlongTheParabolaAndOnlyFromTheGround) {
  Stage stage(body(), {0, 0});
  stage.add(level({floor()}));
  stage.tick();
  const Vec2 start = stage.feet();

  stage.walker.walk = 60;
  for (int tick = 1; tick < 40; ++tick) {
    stage.walker.jump = 300;
    stage.tick();
    const double time = tick * dt;
    ASSERT_NEAR(stage.feet().x - start.x, 60 * time, 1e-9);
    ASSERT_NEAR(stage.feet().y - start.y, -300 * time + gravity * time * time / 2, 1e-9);
    ASSERT_FALSE(stage.walker.grounded);
  }

  stage.run(21);
  EXPECT_TRUE(stage.walker.grounded);
  EXPECT_NEAR(stage.feet().x, 60, 1e-6);
}

TEST_P(OnTerrain, BumpsItsHeadAndFallsFromRest) {
  Stage stage(body(), {0, 0});
  stage.add(level({floor(), slab(-50, -height() - 30, 50, -height() - 20)}));
  stage.walker.jump = 300;
  stage.run(12);

  const double bump = (300 - std::sqrt(300 * 300 - 2 * gravity * 20)) / gravity;
  const double fall = 12 * dt - bump;
  EXPECT_NEAR(stage.feet().y, -20 + gravity * fall * fall / 2, hair);
  EXPECT_NEAR(stage.walker.velocity.y, gravity * fall, 0.1);
}

TEST_P(OnTerrain, SlidesDownAWallAsIfFalling) {
  Stage stage(body(), {40, -70});
  stage.add(level({slab(50, -100, 60, 100)}));
  stage.walker.walk = 200;
  stage.run(30);

  EXPECT_NEAR(stage.feet().x, 46, hair);
  EXPECT_NEAR(stage.feet().y, -70 + gravity / 8, 1e-3);
  EXPECT_NEAR(stage.walker.velocity.x, 0, 1e-3);
  ASSERT_EQ(stage.last.touches.size(), 1U);
  EXPECT_NEAR(stage.last.touches[0].normal.x, -1, 1e-3);
}

TEST_P(OnTerrain, KeepsToRampsAtAnySpeed) {
  const Shape ramp = level({ground_under({{-100, 0}, {20, 0}, {80, -60}, {140, -40}, {300, -40}})});
  for (const double speed : {45, 200, 1200}) {
    Stage stage(body(), {0, 0});
    stage.add(ramp);
    stage.walker.step_height = medium() == Medium::polygons ? 0 : 1;
    expect_there_and_back(stage, speed, -40);
  }
}

TEST_P(OnTerrain, KeepsToStairsAtAnySpeed) {
  for (const Shape& flight : {level({stairs(8, 10, 4)}), level({stairs(16, 3, 2)})}) {
    for (const double speed : {45, 200, 1200}) {
      Stage stage(body(), {0, 0});
      stage.add(flight);
      expect_there_and_back(stage, speed, -32);
    }
  }
}

TEST_P(OnTerrain, IsStoppedByAStepThatIsTooHigh) {
  Stage stage(body(), {0, 0});
  stage.add(level({stairs(1, 10, 3)}));
  stage.walker.step_height = 2.9;
  stage.walker.walk = 100;
  stage.walker.max_slope = 0.5;

  EXPECT_TRUE(stage.stays_grounded(60));
  EXPECT_LT(stage.feet().x, 17);
  EXPECT_NEAR(stage.feet().y, 0, hair);
  EXPECT_EQ(stage.walker.velocity.x, 0);
}

TEST_P(OnTerrain, FallsOffALedgeThatIsTooHigh) {
  Stage stage(body(), {40, -12});
  stage.add(level({stairs(1, 10, 12)}));
  stage.walker.walk = -60;

  EXPECT_FALSE(stage.stays_grounded(60));
  EXPECT_NEAR(stage.feet().x, -20, hair);
  EXPECT_NEAR(stage.feet().y, 0, hair);
}

TEST_P(OnTerrain, TakesAStepUnderALowCeiling) {
  Stage stage(body(), {0, 0});
  stage.add(level({stairs(1, 10, 2), slab(-100, -40, 300, -height() - 3)}));
  expect_there_and_back(stage, 90, -2);
}

TEST_P(OnTerrain, StandsDeadStillOnASlope) {
  Stage stage(body(), {0.3, -10});
  stage.add(level({ground_under({{-100, 70}, {100, -70}})}));
  stage.run(30);
  const Vec2 rest = stage.walker.pose.position;

  EXPECT_TRUE(stage.stays_grounded(100));
  EXPECT_EQ(stage.walker.pose.position, rest);
  EXPECT_EQ(stage.walker.velocity, Vec2{});
  EXPECT_NEAR(stage.feet().x, 0.3, 1e-9);
  EXPECT_LT(stage.searched.max.x - stage.searched.min.x, 8.2);
}

TEST_P(OnTerrain, SlidesDownASteepSlopeAndCannotClimbIt) {
  Stage stage(body(), {17, -70});
  stage.add(level({ground_under({{-100, 0}, {0, 0}, {30, -90}, {100, -90}})}));
  stage.walker.walk = 60;
  stage.run(120);

  // On pixels, the lowest few rows are steps like any others.
  EXPECT_GT(stage.feet().y, medium() == Medium::polygons ? -hair : -8);
  EXPECT_TRUE(stage.stays_grounded(30));
}

TEST_P(OnTerrain, StandsWedgedBetweenSteepSlopesAndJumpsOut) {
  for (const double left_brink : {-20.0, 0.0}) {
    Stage stage(body(), {8, -70});
    stage.add(level({ground_under({{-100, -60}, {left_brink, -60}, {0, 0}}),
                     ground_under({{0, 0}, {20, -60}, {100, -60}})}));
    stage.run(90);
    const Vec2 wedged = stage.feet();
    EXPECT_GT(wedged.y, -30);
    EXPECT_TRUE(stage.stays_grounded(30));
    EXPECT_NEAR(stage.feet().y, wedged.y, hair);

    stage.walker.jump = 300;
    stage.run(20);
    EXPECT_NEAR(stage.feet().y, wedged.y - 50, hair);
  }
}

TEST_P(OnTerrain, StandsOnANarrowLedgeOfACliff) {
  Stage stage(body(), {-4.5, -20});
  stage.add(level({slab(0, -100, 50, 100), slab(-3, 0, 0, 3)}));
  stage.run(60);

  EXPECT_TRUE(stage.walker.grounded);
  EXPECT_NEAR(stage.feet().x, -4.5, 1e-9);
}

TEST_P(OnTerrain, NeverTunnels) {
  Stage stage(body(), {0, -50});
  stage.add(level({slab(-100, 0, 300, 1), slab(200, -90, 201, 0)}));
  stage.walker.velocity = {0, 1e6};
  stage.tick();
  EXPECT_NEAR(stage.feet().y, 0, hair);

  stage.walker.walk = 1e6;
  stage.tick();
  EXPECT_NEAR(stage.feet().x, 196, hair);
}

TEST_P(OnTerrain, IsLiftedGentlyOutOfTheGround) {
  Stage stage(body(), {0, 12});
  stage.add(level({slab(-100, 0, 300, 60)}));
  for (int tick = 0; tick < 20; ++tick) {
    stage.tick();
    ASSERT_LT(length(stage.last.displacement), 1.5);
    ASSERT_EQ(stage.walker.velocity, Vec2{});
  }

  EXPECT_TRUE(stage.walker.grounded);
  EXPECT_NEAR(stage.feet().x, 0, 1e-6);
  EXPECT_NEAR(stage.feet().y, 0, hair);
}

TEST_P(OnTerrain, FallsBackFromPartWayThroughAThickOneWayFloor) {
  Stage stage(body(), {0, 0});
  stage.add(level({floor(), slab(-50, -60, 50, -45), slab(-50, -45, 50, -30)}), {}, upward);
  stage.walker.jump = 300;
  stage.run(20);
  EXPECT_NEAR(stage.feet().y, -50, hair);

  stage.run(25);
  EXPECT_NEAR(stage.feet().y, 0, hair);
}

TEST_P(OnTerrain, FallsBackFromPartWayThroughAOneWaySlope) {
  const Shape ramp = level({Polygon{{{-30, -10}, {30, -70}, {30, -60}, {-30, 0}}}});

  // A circle on the slope has its sole at -41.7, and the others are higher.
  for (const double apex : {25.0, 30.5, 34.2, 37.1, 38.6, 39.9}) {
    Stage stage(body(), {0.3, 0});
    stage.add(ramp, {}, upward);
    stage.add(Box{200, 10}, {0, 5});
    stage.walker.jump = std::sqrt(2 * gravity * apex);
    stage.run(45);
    EXPECT_NEAR(length(stage.feet() - Vec2{0.3, 0}), 0, hair) << apex;
  }
}

TEST_P(OnTerrain, JumpsOntoAOneWayFloorAndDropsToTheNext) {
  Stage stage(body(), {0, 0});
  stage.add(level({floor(), slab(-50, -30, 50, -10)}), {}, upward);
  stage.walker.jump = 300;
  stage.run(60);
  EXPECT_NEAR(stage.feet().y, -30, hair);

  stage.walker.drop = true;
  stage.run(12);
  EXPECT_NEAR(stage.feet().y, -30 + gravity * 0.2 * 0.2 / 2, 2 * hair);
  stage.run(30);
  EXPECT_NEAR(stage.feet().y, 0, hair);
}

TEST_P(OnTerrain, DropsThroughASlopingOneWayFloorButNotASolidOne) {
  const Shape ramp = level({Polygon{{{-40, -10}, {40, -70}, {40, -67}, {-40, -7}}}});
  for (const double x : {-10.0, 0.3, 7.7}) {
    Stage stage(body(), {x, -70});
    stage.add(ramp, {}, upward);
    stage.add(Box{200, 10}, {0, 5});
    stage.run(30);
    EXPECT_EQ(stage.walker.ground, 1U);

    for (int drops = 0; drops < 2; ++drops) {
      stage.walker.drop = true;
      stage.run(40);
      EXPECT_NEAR(stage.feet().y, 0, hair);
      EXPECT_NEAR(stage.feet().x, x, 1e-9);
    }
  }
}

TEST_P(OnTerrain, PassesAOneWayBlockFromTheSide) {
  Stage stage(body(), {0, 0});
  stage.add(level({floor(), slab(40, -6, 70, 0), slab(100, -30, 130, 0)}), {}, upward);
  stage.walker.walk = 90;
  for (int tick = 0; tick < 120; ++tick) {
    stage.tick();
    ASSERT_NEAR(stage.feet().y, 0, hair) << stage.feet().x;
  }
  EXPECT_NEAR(stage.feet().x, 180, hair);
}

TEST_P(OnTerrain, KeepsToOneWayStairs) {
  Stage stage(body(), {0, 0});
  stage.add(level({stairs(8, 10, 3)}), {}, upward);
  expect_there_and_back(stage, 90, -24);
}

/// Seen from the side: a turn rises to the right onto a landing at y = -30, and the next rises to
/// the left from x = 120 on that landing, to y = -60.
void expect_spiral_walked(Stage& stage) {
  // A box stands on its uphill corner, and a pixel is within half its size of the slope.
  constexpr double slack = 4 * 0.375 + 0.5 + hair;
  const auto walk_to = [&](double x, double y) {
    const double distance = x - stage.feet().x;
    stage.walker.walk = distance > 0 ? 60 : -60;
    EXPECT_TRUE(stage.stays_grounded(static_cast<int>(std::lround(std::abs(distance))))) << x;
    EXPECT_NEAR(stage.feet().x, x, 0.5);
    EXPECT_NEAR(stage.feet().y, y, slack) << x;
  };
  walk_to(60, -15);
  walk_to(106, -30);
  walk_to(150, -30);
  walk_to(75, -45);
  walk_to(0, -60);
  walk_to(150, -30);
  walk_to(90, -40);

  stage.walker.walk = 0;
  stage.walker.drop = true;
  stage.run(30);
  EXPECT_NEAR(stage.feet().y, -26.25, slack);
  walk_to(60, -15);
  walk_to(0, 0);
}

TEST_P(OnTerrain, WalksUpAndDownASpiral) {
  const Polygon lower{
      {{-50, 0}, {20, 0}, {100, -30}, {200, -30}, {200, -27}, {100, -27}, {20, 3}, {-50, 3}}};
  const Polygon upper{{{-50, -60}, {30, -60}, {120, -30}, {120, -27}, {30, -57}, {-50, -57}}};
  Stage stage(body(), {0, 0});
  stage.add(level({lower, upper}), {}, upward);
  expect_spiral_walked(stage);
}

TEST(Character, WalksUpAndDownASpiralOfOneChain) {
  Chain spiral{{{-50, 0}, {20, 0}, {60, -15}, {100, -30}, {200, -30}, {200, -20}, {150, -20}}};
  for (int i = 0; i <= 30; ++i) {
    spiral.points.push_back({120.0 - 3 * i, -30.0 - i});
  }
  spiral.points.push_back({-50, -60});

  for (const char* name : {"box", "capsule", "circle"}) {
    SCOPED_TRACE(name);
    Stage stage(body_named(name), {0, 0});
    stage.add(spiral, {}, upward);
    expect_spiral_walked(stage);
  }
}

}  // namespace
}  // namespace foretick::detail::testing

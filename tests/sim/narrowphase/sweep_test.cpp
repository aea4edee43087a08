#include <gtest/gtest.h>

#include "narrowphase/encounter.hpp"

namespace foretick::detail::encounters {
namespace {

TEST(Sweep, ImpactsAgreeWithSteppingTheOracle) {
  RandomShapes random(1);
  int hits = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    SCOPED_TRACE(trial);
    const Encounter encounter = random_encounter(random);
    const Interval span{trial % 2 * 0.05, 1};
    if (encounter.distance_at(span.from, 0) <= 0) {
      continue;
    }

    const auto hit = time_of_impact(encounter.sweep(span));
    ASSERT_NO_FATAL_FAILURE(expect_throughout(encounter, {span.from, hit ? hit->time : 1}, false));
    if (hit) {
      ++hits;
      ASSERT_TRUE(bounding_circles_meet(encounter.sweep(span)));
      ASSERT_NEAR(encounter.distance_at(hit->time), -tolerance / 2, tolerance);

      const Vec2 origin =
          pose_at(encounter.a.segment, encounter.a.geometry.measures().centroid, hit->time)
              .position;
      const oracle::Body point = oracle::dot_at(origin + hit->manifold.points[0].point);
      ASSERT_NEAR(static_cast<double>(oracle::distance(encounter.a.body_at(hit->time), point)), 0,
                  4 * tolerance);
    }
  }
  EXPECT_GT(hits, 500);
}

TEST(Sweep, TumblingShapesMeetAWallWhenTheOracleDoes) {
  RandomShapes random(6);
  for (int trial = 0; trial < 500; ++trial) {
    const Encounter encounter{{random.any(), random_flight(random, {0, 3})}, ground()};
    const auto height_at = [&](double time) {
      return static_cast<double>(-oracle::support(encounter.a.body_at(time), {0, -1}));
    };
    const auto hit = time_of_impact(encounter.sweep());
    for (int step = 0; step <= 50; ++step) {
      ASSERT_GT(height_at((hit ? hit->time : 1) * step / 50), -2 * tolerance) << trial;
    }
    ASSERT_TRUE(!hit || (height_at(hit->time) < 1e-14 && bounding_circles_meet(encounter.sweep())));
  }
}

TEST(Sweep, UnitsChangeNoTime) {
  RandomShapes random(7);
  for (int trial = 0; trial < 300; ++trial) {
    const Vec2 size{random.size(), random.size()};
    const Polygon star = random.star(7, 0.3);
    const Flight flight = random_flight(random, {3, 0});
    const auto impact_in = [&](double unit) {
      Polygon outline = star;
      for (Vec2& point : outline.points) {
        point = unit * point;
      }
      Flight scaled = flight;
      for (Vec2* vector : {&scaled.position, &scaled.velocity, &scaled.acceleration}) {
        *vector = unit * *vector;
      }

      const Encounter encounter{{Ellipse{unit * size.x, unit * size.y}, scaled}, {outline, {}}};
      Sweep sweep = encounter.sweep();
      sweep.tolerance *= unit;
      return time_of_impact(sweep).value_or(Hit{infinity}).time;
    };
    ASSERT_EQ(impact_in(0x1p-20), impact_in(1)) << trial;
    ASSERT_EQ(impact_in(0x1p30), impact_in(1)) << trial;
  }
}

TEST(Sweep, AGrazeIsFoundAndANearMissIsNot) {
  RandomShapes random(3);
  for (int trial = 0; trial < 1000; ++trial) {
    SCOPED_TRACE(trial);
    const Shape lower = random.any();
    const Shape upper = Circle{random.size()};
    const double angle = random.angle();
    const auto height =
        static_cast<double>(oracle::support(oracle::placed(lower, {}, angle), {0, 1}) +
                            oracle::support(oracle::placed(upper), {0, -1}));
    const auto pass = [&](double clearance) {
      return Encounter{{lower, {.angle = angle}}, {upper, {{-50, height + clearance}, {100, 0}}}};
    };
    ASSERT_TRUE(pass(-3 * tolerance).hits());
    ASSERT_FALSE(pass(0).hits());
  }
}

TEST(Sweep, ATurningTipIsCaughtHoweverLittleItReachesOver) {
  for (const Shape& blade : std::vector<Shape>{Ellipse{2, 0.01}, Capsule{{-0.9, 0}, {0.9, 0}, 0.1},
                                               Chain{{{-1, 0}, {1, 0}}}}) {
    const auto pass = [&](double clearance) {
      return Encounter{{blade, {.spin = 120}}, {Box{1, 1}, {{0, 1.5 + clearance}}}};
    };
    EXPECT_NEAR(pass(-3 * tolerance).impact(), std::numbers::pi / 240, 2e-5);
    EXPECT_FALSE(pass(0).hits());
  }
}

TEST(Sweep, NothingTunnelsThroughAThinWall) {
  RandomShapes random(4);
  for (int trial = 0; trial < 500; ++trial) {
    const Shape wall = trial % 2 == 0 ? Shape(Box{1e-6, 100}) : Chain{{{0, -50}, {0, 50}}};
    const Flight flight{{-1000, 0}, {1e6, 0}, random.angle(), random.between(-120, 120)};
    ASSERT_NEAR((Encounter{{random.any(), flight}, {wall, {}}}).impact(), 1e-3, 3e-6) << trial;
  }
}

TEST(Sweep, ABladeHitsWhenItHasTurnedFarEnough) {
  const Encounter encounter{{Box{10, 0.02}, {.spin = 120}}, {Circle{0.04}, {{0, 4}}}};
  EXPECT_NEAR(encounter.impact(), std::acos(0.05 / 4) / 120, 1e-11);
}

TEST(Sweep, AWhirlingBladeHitsAsTheCircleThatItSweeps) {
  for (const Shape& blade : std::vector<Shape>{Ellipse{2, 0.01}, Capsule{{-0.9, 0}, {0.9, 0}, 0.1},
                                               Chain{{{-1, 0}, {1, 0}}}}) {
    const auto pass = [&](double height) {
      return Encounter{{blade, {{-5.5, height}, {10, 0}, 0, 1e9}}, {Box{1, 1}, {}}};
    };
    EXPECT_NEAR(pass(0).impact(), 0.4, 1e-7);
    EXPECT_NEAR(pass(1.1).impact(), 0.42, 1e-7);  // The corner is 0.6 below, and then 0.8 ahead.
    EXPECT_FALSE(pass(1.501).hits());
  }
}

TEST(Sweep, AFlatLandingHasTwoPointsAndATiltedOneHasOne) {
  for (const Flier& floor : {ground(), Flier(Box{1e9, 2}, {{0, -1}})}) {
    const Encounter flat{{Box{1, 1}, {.position = {0, 3}, .acceleration = gravity}}, floor};
    const Hit hit = time_of_impact(flat.sweep()).value();
    EXPECT_NEAR(hit.time, std::sqrt(0.5), tolerance);
    EXPECT_EQ(hit.manifold.count, 2U);
    EXPECT_EQ(hit.manifold.normal, (Vec2{0, -1}));

    const Encounter tilted{{Box{1, 1}, {{0, 3}, {0, -5}, 1e-6}}, floor};
    EXPECT_EQ(time_of_impact(tilted.sweep()).value().manifold.count, 1U);
  }
}

TEST(Sweep, SlidingAndPartingAreNoHits) {
  const Flier floor(Box{1e9, 2}, {{0, -1}});
  for (const double depth : {0.0, tolerance, 0.1}) {
    for (const Shape& shape : std::vector<Shape>{Box{1, 1}, Circle{0.5}, Ellipse{3, 1}}) {
      EXPECT_FALSE((Encounter{{shape, {{0, 0.5 - depth}, {100, 0}}}, floor}).hits());
      EXPECT_FALSE((Encounter{floor, {shape, {{0, 0.5 - depth}, {3, 1}}}}).hits());
      EXPECT_NEAR((Encounter{floor, {shape, {{0, 0.5 - depth}, {3, 1}, 0, 0, gravity}}}).impact(),
                  0.2, 2 * tolerance);
    }
  }
}

TEST(Sweep, WheelsThatSpinInTouchNeverHit) {
  const Compound wheel{{{Circle{1}}}};
  const Encounter encounter{{wheel, {.spin = 100}}, {wheel, {.position = {2, 0}, .spin = -90}}};
  EXPECT_FALSE(encounter.hits());
}

TEST(Sweep, ARestingPairHitsOnlyAtTheDepthThatItIsGiven) {
  for (const Shape& shape : std::vector<Shape>{Box{1, 1}, Circle{0.5}}) {
    const Encounter encounter{{shape, {}}, {shape, {{0, 0.99}, {0, -0.5}}}};
    const auto depth_of_hit = [](const Gap& gap) {
      EXPECT_NEAR(gap.distance, -0.01, 1e-15);
      EXPECT_EQ(gap.normal, (Vec2{0, 1}));
      EXPECT_NEAR(gap.point.y, 0.495, 1e-15);
      return 0.11;
    };
    EXPECT_NEAR(time_of_impact(encounter.sweep(), depth_of_hit).value().time, 0.2, tolerance);
    EXPECT_FALSE(time_of_impact(encounter.sweep({0, 0.19}), depth_of_hit));
  }
}

}  // namespace
}  // namespace foretick::detail::encounters

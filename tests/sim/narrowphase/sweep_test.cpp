#include "narrowphase/sweep.hpp"

#include <gtest/gtest.h>

#include "geometry/oracle.hpp"
#include "geometry/random_shapes.hpp"

namespace foretick::detail {
namespace {

constexpr double tolerance = 1e-9;
constexpr Vec2 gravity{0, -10};

struct Flight {
  Vec2 position{};
  Vec2 velocity{};
  double angle = 0;
  double spin = 0;
  Vec2 acceleration{};
  double spin_acceleration = 0;
};

struct Flier {
  Flier(const Shape& shape, const Flight& flight) : Flier(Geometry(shape), flight) {}

  Flier(Geometry shape, const Flight& flight)
      : geometry(std::move(shape)),
        segment{0,
                {flight.position, rotation_of(flight.angle)},
                flight.angle,
                flight.velocity,
                flight.spin,
                flight.acceleration,
                flight.spin_acceleration} {}

  [[nodiscard]] oracle::Body body_at(oracle::Real time) const {
    const Vec2 centroid = geometry.measures().centroid;
    const Vec2 start = to_world(segment.pose, centroid);
    const oracle::Real half_square = time * time / 2;
    return oracle::moved(
        oracle::placed(geometry.shape(), -centroid),
        {start.x + time * segment.velocity.x + half_square * segment.acceleration.x,
         start.y + time * segment.velocity.y + half_square * segment.acceleration.y},
        segment.angle + time * segment.spin + half_square * segment.spin_acceleration);
  }

  Geometry geometry;
  Segment segment;
};

struct Encounter {
  Flier a;
  Flier b;

  [[nodiscard]] Sweep sweep(Interval span = {0, 1}) const {
    return {{&a.geometry, a.segment}, {&b.geometry, b.segment}, span, tolerance};
  }

  [[nodiscard]] double distance_at(double time, oracle::Real enough = oracle::endless) const {
    return static_cast<double>(oracle::distance(a.body_at(time), b.body_at(time), enough));
  }

  /// NaN if there is no hit, so that every comparison fails.
  [[nodiscard]] double impact() const {
    const auto hit = time_of_impact(sweep());
    return hit ? hit->time : std::nan("");
  }

  [[nodiscard]] bool hits() const { return time_of_impact(sweep()).has_value(); }
};

Flier ground() { return {Geometry::half_plane({0, 1}), {}}; }

Flight random_flight(RandomShapes& random, Vec2 position) {
  Flight flight{position, -random.between(0.5, 2) * position + random.vector(1), random.angle()};
  if (random.below(3) > 0) {
    flight.spin = random.between(-8, 8);
    flight.spin_acceleration = random.below(2) * random.between(-10, 10);
  }
  if (random.below(2) > 0) {
    flight.acceleration = random.vector(4);
  }
  return flight;
}

Encounter random_encounter(RandomShapes& random) {
  const Vec2 side = rotate(rotation_of(random.angle()), {2, 0});
  return {{random.any(), random_flight(random, side)},
          {random.any(), random_flight(random, -side)}};
}

/// Steps through time, and fails where the oracle does not find the shapes as they should be.
void expect_throughout(const Encounter& encounter, Interval span, bool overlapping) {
  constexpr int steps = 24;
  for (int step = 1; step < steps; ++step) {
    const double time = span.from + (span.to - span.from) * step / steps;
    const double limit = overlapping ? tolerance : -3 * tolerance;
    ASSERT_EQ(encounter.distance_at(time, limit) < limit, overlapping) << "at " << time;
  }
}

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

TEST(Sweep, EntriesAndExitsAlternateAsTheOracleSays) {
  RandomShapes random(2);
  int exits = 0;
  for (int trial = 0; trial < 200; ++trial) {
    SCOPED_TRACE(trial);
    const Encounter encounter = random_encounter(random);
    double time = 0;
    while (const auto entry = time_of_entry(encounter.sweep({time, 1}))) {
      ASSERT_TRUE(time == 0 || entry->time > time);
      ASSERT_NO_FATAL_FAILURE(expect_throughout(encounter, {time, entry->time}, entry->time == 0));

      const auto exit = time_of_exit(encounter.sweep({entry->time, 1}));
      time = exit.value_or(1);
      ASSERT_NO_FATAL_FAILURE(expect_throughout(encounter, {entry->time, time}, true));
      if (!exit) {
        break;
      }
      ++exits;
      ASSERT_GT(time, entry->time);
      ASSERT_NEAR(encounter.distance_at(time), 0, tolerance);
    }
  }
  EXPECT_GT(exits, 100);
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

TEST(DiscSweep, DiscsHitExactlyWhenTheyTouch) {
  const Encounter encounter{{Circle{2}, {.acceleration = gravity}},
                            {Radial{4, 8}, {{-12, 3}, {16, 0}, 0, 9, gravity}}};
  const Hit hit = time_of_impact(encounter.sweep()).value();
  EXPECT_EQ(hit.time, 0.5);
  EXPECT_EQ(hit.manifold.normal, (Vec2{-0.8, 0.6}));
  EXPECT_EQ(hit.manifold.points[0].point, (Vec2{-1.6, 1.2}));
}

TEST(DiscSweep, TouchingDiscsHitAtOnceOnlyIfTheyApproach) {
  for (const double x : {2.0, 1.5}) {
    EXPECT_EQ((Encounter{{Circle{1}, {}}, {Circle{1}, {{x, 0}, {-1e-6, 0}}}}).impact(), 0);
    EXPECT_FALSE((Encounter{{Circle{1}, {}}, {Circle{1}, {{x, 0}, {0, 5}}}}).hits());
    EXPECT_FALSE((Encounter{{Circle{1}, {}}, {Circle{1}, {{x, 0}, {1, 0}}}}).hits());
  }
}

TEST(DiscSweep, APairJustStoppedDoesNotHitAgain) {
  RandomShapes random(5);
  for (int trial = 0; trial < 5000; ++trial) {
    const Vec2 place = random.vector(1000);
    const Vec2 offset = rotate(rotation_of(random.between(-4, 4)), {3, 0});
    const Vec2 drift = trial % 2 == 0 ? Vec2{} : random.vector(10);
    const Vec2 aside = trial % 3 == 0 ? Vec2{} : random.vector(1);
    Encounter encounter{{Circle{1}, {place, drift + offset + aside}},
                        {Circle{1}, {place + offset, drift - offset}}};
    const Hit hit = time_of_impact(encounter.sweep()).value();

    const Vec2 normal = hit.manifold.normal;
    const double closing = dot(normal, encounter.a.segment.velocity - encounter.b.segment.velocity);
    for (const auto& [flier, sign] :
         {std::pair(&encounter.a, -0.5), std::pair(&encounter.b, 0.5)}) {
      flier->segment = {.start = hit.time,
                        .pose = pose_at(flier->segment, {}, hit.time),
                        .velocity = flier->segment.velocity + sign * closing * normal};
    }
    ASSERT_FALSE(time_of_impact(encounter.sweep({hit.time, 1}))) << trial;
  }
}

TEST(DiscSweep, ADiscMeetsAWallExactly) {
  const auto thrown = [](double height, double speed) {
    return Encounter{{Circle{1}, {{0, height}, {3, speed}, 0, 0, gravity}}, ground()};
  };
  EXPECT_EQ(thrown(2.25, 0).impact(), 0.5);
  EXPECT_EQ(thrown(1, 2.5).impact(), 0.5);
  EXPECT_EQ(thrown(0.5, -1).impact(), 0);
  EXPECT_DOUBLE_EQ(thrown(1, 0).impact(), std::sqrt(tolerance / 5));
  EXPECT_FALSE((Encounter{{Circle{1}, {{0, 1}, {3, -1e-16}}}, ground()}).hits());
}

TEST(Exit, MovingFromPieceToPieceIsNoExit) {
  const Compound row{{{Box{2, 2}, {-2, 0}}, {Box{2, 2}}, {Box{2, 2}, {2, 0}}}};
  const Chain upright{{{0, -0.5}, {0, 0.5}}};
  EXPECT_NEAR(time_of_exit(Encounter{{row, {}}, {Circle{0.5}, {{-2, 0}, {10, 0}}}}.sweep()).value(),
              0.55, tolerance);
  EXPECT_NEAR(time_of_exit(Encounter{{row, {}}, {upright, {{-2, 0}, {10, 0}}}}.sweep()).value(),
              0.5, tolerance);

  const Chain road{{{-3, 0}, {-1, 0}, {1, 0.2}, {3, 0}}};
  EXPECT_NEAR(time_of_exit(Encounter{{road, {}}, {upright, {{-2, 0}, {10, 0}}}}.sweep()).value(),
              0.5, tolerance);
}

TEST(Exit, AChainEntersAndLeavesAlongASeam) {
  const Encounter encounter{{Compound{{{Box{2, 2}, {-1, 0}}, {Box{2, 2}, {1, 0}}}}, {}},
                            {Chain{{{0, -0.5}, {0, 0.5}}}, {{0, -2.5}, {0, 10}}}};
  const double entry = time_of_entry(encounter.sweep()).value().time;
  EXPECT_NEAR(entry, 0.1, 10 * tolerance);
  EXPECT_NEAR(time_of_exit(encounter.sweep({entry, 1})).value(), 0.4, 10 * tolerance);
}

TEST(Exit, ShapesThatOnlyTouchAreOut) {
  for (const Shape& shape : std::vector<Shape>{Box{2, 2}, Circle{1}}) {
    const Encounter encounter{{shape, {}}, {shape, {{2, 0}}}};
    EXPECT_FALSE(time_of_entry(encounter.sweep()));
    EXPECT_EQ(time_of_exit(encounter.sweep()), 0);
  }
}

}  // namespace
}  // namespace foretick::detail

#include <gtest/gtest.h>

#include "narrowphase/encounter.hpp"

namespace foretick::detail::encounters {
namespace {

TEST(DiscSweep, DiscsHitExactlyWhenTheyTouch) {
  const Encounter encounter{{Circle{2}, {.acceleration = gravity}},
                            {Radial{4, 8}, {{-12, 3}, {16, 0}, 0, 9, gravity}}};
  const Hit hit = time_of_impact(encounter.sweep()).value();
  EXPECT_EQ(hit.time, 0.5);
  EXPECT_EQ(hit.manifold.normal, (Vec2{-0.8, 0.6}));
  EXPECT_EQ(hit.manifold.points[0].point, (Vec2{-1.6, 1.2}));
}

TEST(DiscSweep, DiscsEnterExactlyWhenTheyTouch) {
  const Encounter encounter{{Circle{2}, {}}, {Circle{3}, {{-12, 3}, {16, 0}}}};
  EXPECT_EQ(time_of_entry(encounter.sweep()).value().time, 0.5);
  EXPECT_NEAR(time_of_exit(encounter.sweep({0.5, 2})).value(), 1, tolerance);
  EXPECT_FALSE(time_of_entry(encounter.sweep({0, 0.5})));
  EXPECT_EQ(time_of_entry(encounter.sweep({0.5, 1})).value().time, 0.5);
}

TEST(DiscSweep, EntryAndExitNeverUndoEachOtherInAGraze) {
  RandomShapes random(6);
  int entries = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const Rotation turn = rotation_of(random.angle());
    const double speed = trial % 2 == 0 ? 1e-3 : 100;
    const Vec2 start{-speed * random.between(0.1, 0.9), 2 - tolerance * random.between(-1, 4)};
    const Encounter encounter{{Circle{1}, {}},
                              {Circle{1}, {rotate(turn, start), rotate(turn, {speed, 0})}}};
    if (const auto entry = time_of_entry(encounter.sweep())) {
      ++entries;
      const double exit = time_of_exit(encounter.sweep({entry->time, 2})).value();
      ASSERT_GT(exit, entry->time);
      ASSERT_FALSE(time_of_entry(encounter.sweep({exit, 2})));
    }
  }
  EXPECT_NEAR(entries, 3000, 200);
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

}  // namespace
}  // namespace foretick::detail::encounters

#include <gtest/gtest.h>

#include "geometry/random_masks.hpp"
#include "narrowphase/encounter.hpp"

namespace foretick::detail::encounters {
namespace {

bool overlap_of(const Shape& a, const Shape& b, Vec2 position, double angle = 0) {
  const Geometry first(a);
  const Geometry second(b);
  const Placed placed{&second, {position, rotation_of(angle)}};
  const bool found = overlap({&first}, placed, tolerance);
  EXPECT_EQ(overlap(placed, {&first}, tolerance), found);
  return found;
}

Shape random_partner(RandomShapes& random) {
  return random.below(4) == 0 ? random_sprite(random) : random.any();
}

/// Whether a solid pixel of `b`, moved by a number of half pixels, lies over one of `a`.
bool pixels_meet(const Bitmap& a, const Bitmap& b, int half_x, int half_y) {
  for (int y = 0; y < 2 * static_cast<int>(b.height()); ++y) {
    for (int x = 0; x < 2 * static_cast<int>(b.width()); ++x) {
      // A negative place wraps round to one far outside.
      if (b.is_solid(std::size_t(x) / 2, std::size_t(y) / 2) &&
          a.is_solid(std::size_t(x + half_x) / 2, std::size_t(y + half_y) / 2)) {
        return true;
      }
    }
  }
  return false;
}

TEST(Mask, OverlapsWhatItsPixelsDo) {
  RandomShapes random(1);
  int overlaps = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const Shape mask = random_sprite(random);
    const Shape other = random_partner(random);
    const Vec2 position = random.vector(2);
    const double angle = random.angle();
    const bool expected =
        oracle::distance(oracle::placed(mask), oracle::placed(other, position, angle), 0) < 0;
    ASSERT_EQ(overlap_of(mask, other, position, angle), expected) << trial;
    overlaps += expected ? 1 : 0;
  }
  EXPECT_NEAR(overlaps, 250, 150);
}

TEST(Mask, AlignedMasksOverlapWhereTheirPixelsDo) {
  RandomShapes random(2);
  int overlaps = 0;
  for (int level = 0; level < 20; ++level) {
    const Mask a{Bitmap::from_text(random_level(random, 200, 150)), 0.1, Vec2{}};
    const auto speck = [&](int /*x*/, int /*y*/) { return random.below(100) == 0; };
    const Mask b{Bitmap::from_text(drawn(70, 4, speck)), 0.1, Vec2{3, 1}};
    for (int trial = 0; trial < 100; ++trial) {
      const int x = random.below(400) - 100;
      const int y = random.below(300) - 10;
      const bool expected = pixels_meet(a.bitmap, b.bitmap, x, y);
      ASSERT_EQ(overlap_of(a, b, {0.05 * (x + 6), 0.05 * (y + 2)}), expected) << x << " " << y;
      overlaps += expected ? 1 : 0;
    }
  }
  EXPECT_NEAR(overlaps, 1000, 800);
}

TEST(Mask, InterlockingCheckerboardsOnlyTouch) {
  const Mask board{Bitmap::from_text(drawn(8, 8, [](int x, int y) { return (x + y) % 2 == 0; }))};
  EXPECT_FALSE(overlap_of(board, board, {1, 0}));
  EXPECT_FALSE(overlap_of(board, board, {}, std::numbers::pi / 2));
  EXPECT_TRUE(overlap_of(board, board, {2, 0}));
  EXPECT_TRUE(overlap_of(board, board, {1.001, 0}));
  EXPECT_FALSE(time_of_entry(Encounter{{board, {}}, {board, {{1, 0}}}}.sweep()));
}

TEST(Mask, ALineOnAnInnerSeamOverlapsAndOneOnTheOutlineDoesNot) {
  const Mask steps = mask_of(drawn(100, 4, [](int x, int y) { return x >= 4 - y; }));
  const Chain level{{{0, 0}, {2, 0}}};
  const Chain upright{{{0, 0}, {0, 2}}};
  EXPECT_TRUE(overlap_of(steps, level, {10, 2}));
  EXPECT_TRUE(overlap_of(steps, upright, {64, 1}));
  EXPECT_FALSE(overlap_of(steps, level, {10, 0}));
  EXPECT_FALSE(overlap_of(steps, level, {1, 2}));
  EXPECT_FALSE(overlap_of(steps, upright, {100, 1}));

  for (const Shape& shape : std::vector<Shape>{level, upright, Circle{0.1}}) {
    const Encounter encounter{{steps, {}}, {shape, {{10, 2}, {100, 0}}}};
    EXPECT_NEAR(time_of_exit(encounter.sweep()).value(), 0.9, 0.0011);
  }
}

TEST(Mask, IsEnteredAndLeftAsTheOracleSays) {
  RandomShapes random(3);
  int entries = 0;
  for (int trial = 0; trial < 40; ++trial) {
    SCOPED_TRACE(trial);
    const Flier mask{random_sprite(random), random_flight(random, {2, 0})};
    const Flier other{random_partner(random), random_flight(random, {-2, 1})};
    const Encounter encounter = trial % 2 == 0 ? Encounter{mask, other} : Encounter{other, mask};

    const auto entry = time_of_entry(encounter.sweep());
    const double time = entry ? entry->time : 1;
    ASSERT_NO_FATAL_FAILURE(expect_throughout(encounter, {0, time}, time == 0));
    if (entry && time > 0) {
      ++entries;
      ASSERT_TRUE(bounding_circles_meet(encounter.sweep()));
      ASSERT_NEAR(encounter.distance_at(time, 1e-3), 0, 2 * tolerance);
      const auto exit = time_of_exit(encounter.sweep({time, 1}));
      ASSERT_GT(exit.value_or(1), time);
      ASSERT_NEAR(encounter.distance_at(exit.value_or(time), 1e-3), 0, 2 * tolerance);
    }
  }
  EXPECT_GT(entries, 15);
}

TEST(Mask, MeetsAWallWithItsLowestPixel) {
  RandomShapes random(4);
  for (int trial = 0; trial < 40; ++trial) {
    const Flight flight{{0, 4}, {1, -6}, random.angle(), random.between(-9, 9), gravity};
    const Encounter encounter{{random_sprite(random), flight}, ground()};
    const double time = encounter.impact();
    ASSERT_NEAR(static_cast<double>(oracle::support(encounter.a.body_at(time), {0, -1})), 0, 1e-8);
  }
}

}  // namespace
}  // namespace foretick::detail::encounters

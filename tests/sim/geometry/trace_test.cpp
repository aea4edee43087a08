#include <gtest/gtest.h>

#include "foretick/error.hpp"
#include "geometry/geometry.hpp"
#include "geometry/random_masks.hpp"

namespace foretick::detail {
namespace {

double traced_area(const TextRows& rows, double tolerance = 0) {
  return Geometry(trace(mask_of(rows), tolerance)).measures().area;
}

TEST(Trace, FollowsTheLargestRegionWhereTheMaskLies) {
  const Mask mask{Bitmap::from_text({"#...", "..#.", "..##", "##.."}), 2};
  EXPECT_EQ(trace(mask, 0), (Polygon{{{0, -2}, {2, -2}, {2, 0}, {4, 0}, {4, 2}, {0, 2}}}));
}

TEST(Trace, FillsHolesAndHollowsThatAreOpenOnlyAcrossACorner) {
  EXPECT_DOUBLE_EQ(traced_area({"###", "#.#", "###"}), 9);
  EXPECT_DOUBLE_EQ(traced_area({"##.", "#.#", "###"}), 8);
  EXPECT_DOUBLE_EQ(traced_area({"#.#", "#.#", "###"}), 7);
  EXPECT_DOUBLE_EQ(traced_area({"#"}, 5), 1);
}

TEST(Trace, SimplifiesADiscToWithinTheTolerance) {
  const TextRows rows =
      drawn(100, 100, [](int x, int y) { return std::hypot(x - 49.5, y - 49.5) < 45; });
  const std::vector<Vec2> points = trace({Bitmap::from_text(rows)}, 1.5).points;
  EXPECT_LT(points.size(), 25);
  for (std::size_t i = 0; i < points.size(); ++i) {
    EXPECT_NEAR(length(0.5 * (points[i] + points[(i + 1) % points.size()])), 45, 1.5 + 0.71);
  }
}

TEST(Trace, IsAlwaysAccepted) {
  RandomShapes random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const TextRows rows = drawn(1 + random.below(30), 1 + random.below(30),
                                [&](int x, int y) { return x + y == 0 || random.below(8) < 5; });
    const Mask mask{Bitmap::from_text(rows), random.between(1e-3, 9), random.vector(1e4)};
    ASSERT_GT(Geometry(trace(mask, random.below(8) / 2.0)).measures().area, 0);
  }
}

TEST(Trace, CoarsensAnOutlineOfTooManyPoints) {
  const TextRows comb = drawn(3000, 20, [](int x, int y) { return y > 0 || x % 2 == 0; });
  EXPECT_NEAR(traced_area(comb), 3000 * 19.5, 3000 * 0.5 + 20);
}

TEST(Trace, RefusesWhatItCannotTrace) {
  std::vector<std::uint8_t> corners(std::size_t{1024} * 4096);
  corners.front() = corners.back() = 0xff;
  EXPECT_THROW(std::ignore = trace({Bitmap::from_packed(8192, 4096, corners)}), Error);
  EXPECT_THROW(std::ignore = trace(mask_of({".."})), Error);
  EXPECT_THROW(std::ignore = trace(mask_of({"#"}), -1), Error);
}

}  // namespace
}  // namespace foretick::detail

#include <gtest/gtest.h>

#include "geometry/oracle.hpp"
#include "geometry/random_masks.hpp"
#include "query/listed_space.hpp"

namespace foretick::detail {
namespace {

double distance_of(const oracle::Body& body, Vec2 point) {
  return static_cast<double>(oracle::distance(body, oracle::dot_at(point), 1e-3));
}

/// The first and last rows of the solid run through a solid pixel.
std::pair<int, int> run_through(const Bitmap& bitmap, int column, int row) {
  const auto is_solid = [&](int y) { return bitmap.is_solid(std::size_t(column), std::size_t(y)); };
  std::pair run{row, row};
  while (is_solid(run.first - 1)) {
    --run.first;
  }
  while (is_solid(run.second + 1)) {
    ++run.second;
  }
  return run;
}

TEST(Column, IsTheRunAtThePointAndNotTheWholeImage) {
  const Space space = space_of({{mask_of({"#.", "..", "##", "##", "..", "#."}), {-5, -3}}});
  EXPECT_EQ(space.column_at({-4.5, -0.25}), (std::vector<SolidRun>{{1, -1, 1}}));
  EXPECT_EQ(space.column_at({-3, -1}), (std::vector<SolidRun>{{1, -1, 1}}));
  EXPECT_EQ(space.column_at({-4.5, 2}), (std::vector<SolidRun>{{1, 2, 3}}));
  EXPECT_TRUE(space.column_at({-4.5, -1.001}).empty());
  EXPECT_EQ(space.column_at_each(std::vector<Vec2>{{9, 9}, {-5, -3}}),
            (std::vector<std::vector<SolidRun>>{{}, {{1, -3, -2}}}));
}

TEST(Column, MatchesThePixelsAtFractionalAndNegativePositions) {
  RandomShapes random(1);
  int hits = 0;
  for (int level = 0; level < 20; ++level) {
    const Mask mask{Bitmap::from_text(random_level(random, 150, 200)), random.between(0.1, 3),
                    random.vector(100)};
    const Vec2 position = random.vector(1000);
    const Space space = space_of({{mask, position}});
    const auto place = [&](Vec2 pixel) {
      return position + mask.pixel_size * (pixel - *mask.origin);
    };

    for (int trial = 0; trial < 300; ++trial) {
      const int column = random.below(154) - 2;
      const int row = random.below(204) - 2;
      const double near_edge = trial % 2 == 0 ? 1e-7 : 1 - 1e-7;
      const Vec2 point = place({column + near_edge, row + (trial % 3 == 0 ? 0.5 : near_edge)});
      const std::vector<SolidRun> runs = space.column_at(point);
      const bool is_solid = mask.bitmap.is_solid(std::size_t(column), std::size_t(row));
      ASSERT_EQ(runs.size(), is_solid ? 1 : 0);
      ASSERT_EQ(space.overlapping({Circle{1e-9}, point}).size(), runs.size());
      if (is_solid) {
        ++hits;
        const auto [first, last] = run_through(mask.bitmap, column, row);
        ASSERT_NEAR(runs[0].top, place({0, first + 0.0}).y, 1e-11);
        ASSERT_NEAR(runs[0].bottom, place({0, last + 1.0}).y, 1e-11);
      }
    }
  }
  EXPECT_GT(hits, 1000);
}

TEST(Column, EveryHitOnAnEdgeHasASurface) {
  RandomShapes random(2);
  int hits = 0;
  for (int level = 0; level < 100; ++level) {
    const Mask mask = random_sprite(random);
    const Vec2 position = random.vector(1000);
    const double angle = level % 2 == 0 ? 0 : random.angle();
    const Space space = space_of({{mask, position, angle}});

    for (int trial = 0; trial < 100; ++trial) {
      const Vec2 pixel{60 + random.below(16) / 2.0, 60 + random.below(16) / 2.0};
      const Vec2 arm = rotate(rotation_of(angle), mask.pixel_size * (pixel - *mask.origin));
      const Vec2 point = position + arm + random.vector(3e-12);
      const std::vector<SolidRun> runs = space.column_at(point);
      ASSERT_EQ(runs.size(), space.at(point).size());
      for (const SolidRun& run : runs) {
        ++hits;
        ASSERT_TRUE(run.top <= point.y && point.y <= run.bottom);
        for (const double share : {0.0, 0.13, 0.37, 0.61, 0.89, 1.0}) {
          const Vec2 inside{point.x, run.top + share * (run.bottom - run.top)};
          ASSERT_EQ(space.nearest({inside, 1, 1e-10}).size(), 1);
        }
      }
    }
  }
  EXPECT_GT(hits, 2000);
}

TEST(Column, EndsOnTheOutlineOfAnyShapeAtAnyAngle) {
  RandomShapes random(3);
  int hits = 0;
  for (int trial = 0; trial < 600; ++trial) {
    SCOPED_TRACE(trial);
    const Listed entity{trial % 2 == 0 ? random_sprite(random) : random.any(), random.vector(9),
                        random.angle()};
    const oracle::Body body = oracle::placed(entity.shape, entity.position, entity.angle);
    const Vec2 point = entity.position + random.vector(0.5);
    for (const SolidRun& run : space_of({entity}).column_at(point)) {
      ++hits;
      ASSERT_GT(distance_of(body, {point.x, run.top - 1e-7}), 0);
      ASSERT_GT(distance_of(body, {point.x, run.bottom + 1e-7}), 0);
      for (int step = 0; step <= 4; ++step) {
        ASSERT_LT(distance_of(body, {point.x, run.top + step * (run.bottom - run.top) / 4}), 1e-9);
      }
    }
  }
  EXPECT_GT(hits, 150);
}

TEST(MaskQuery, NearestIsTheClosestPixel) {
  RandomShapes random(4);
  for (int trial = 0; trial < 100; ++trial) {
    const Listed entity{random_sprite(random), random.vector(9), random.angle()};
    const Vec2 point = entity.position + random.vector(trial % 2 == 0 ? 1 : 30);
    const oracle::Real expected = oracle::distance(
        oracle::placed(entity.shape, entity.position, entity.angle), oracle::dot_at(point));
    ASSERT_NEAR(space_of({entity}).nearest({point, 2}).at(0).distance,
                std::max(static_cast<double>(expected), 0.0), 1e-8);
  }
}

TEST(MaskQuery, CastsStopAtTheFirstPixel) {
  RandomShapes random(5);
  int hits = 0;
  for (int trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    const Listed entity{random_sprite(random), {}, random.angle()};
    const Space space = space_of({entity});
    const Vec2 from = rotate(rotation_of(random.angle()), {5, 0});
    const Vec2 to = random.vector(3) - from;
    const double radius = trial % 2 == 0 ? 0 : 0.1;
    const auto hit =
        radius == 0 ? space.cast_ray({from, to}) : space.cast_shape({Circle{radius}, from, to});

    const Vec2 end = hit ? from + (hit->distance / length(to - from)) * (to - from) : to;
    const oracle::Body path{{{oracle::exact(from), oracle::exact(end)}, radius}};
    const auto gap = static_cast<double>(
        oracle::distance(oracle::placed(entity.shape, {}, entity.angle), path, 1e-3));
    ASSERT_GT(gap, -1e-8);
    ASSERT_EQ(gap < 1e-8, hit.has_value());
    hits += hit ? 1 : 0;
  }
  EXPECT_NEAR(hits, 150, 100);
}

TEST(MaskQuery, ARayAtTheEndOfASeamGetsTheOuterNormal) {
  const Space space = space_of({{mask_of({"..###..", ".####..", "#####..", ".####..", "..###.."})},
                                {mask_of(drawn(100, 2, [](int, int) { return true; })), {0, 50}}});
  for (const double side : {-3.0, -1.0, 1.0, 3.0}) {
    EXPECT_EQ(space.cast_ray({{6, 2 + side}, {4, 2 - side}})->normal, (Vec2{1, 0}));
    EXPECT_EQ(space.cast_ray({{64 + side, 49}, {64 - side, 51}})->normal, (Vec2{0, -1}));
    EXPECT_EQ(space.cast_ray({{64 + side, 53}, {64 - side, 51}})->normal, (Vec2{0, 1}));
  }
}

TEST(MaskQuery, AnEmptyMaskIsNeverFound) {
  const Space space = space_of({{Mask{Bitmap::from_text({"..", ".."})}}});
  EXPECT_TRUE(space.at({}).empty());
  EXPECT_TRUE(space.nearest({}).empty());
  EXPECT_TRUE(space.overlapping({Circle{9}}).empty());
  EXPECT_FALSE(space.cast_ray({{-5, 0}, {5, 0}}));
}

}  // namespace
}  // namespace foretick::detail

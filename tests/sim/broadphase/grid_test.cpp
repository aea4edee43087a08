#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>

#include <algorithm>

#include "broadphase/layouts.hpp"
#include "math/parallel.hpp"

namespace foretick::detail {
namespace {

/// Unit boxes from (0, 0), 0.75 apart, so that each overlaps just its eight neighbours.
BoxScene lattice(int side) {
  BoxScene scene;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      scene.add({0.75 * column, 0.75 * row}, {1, 1});
    }
  }
  return scene;
}

/// The pairs of `lattice`, in order.
Buffer<ItemPair> lattice_pairs(std::uint32_t side) {
  Buffer<ItemPair> pairs;
  for (std::uint32_t item = 0; item < side * side; ++item) {
    const bool has_left = item % side > 0;
    const bool has_right = item % side + 1 < side;
    const bool has_above = item / side + 1 < side;

    for (const auto& [exists, other] : {std::pair{has_right, item + 1},
                                        {has_above && has_left, item + side - 1},
                                        {has_above, item + side},
                                        {has_above && has_right, item + side + 1}}) {
      if (exists) {
        pairs.push_back({item, other});
      }
    }
  }
  return pairs;
}

BoxScene on_one_point(std::size_t count) {
  BoxScene scene;
  for (std::size_t i = 0; i < count; ++i) {
    scene.add({5, 5}, {1, 1});
  }
  return scene;
}

class GridOnThreads : public testing::TestWithParam<int> {
 protected:
  tbb::global_control real_threads{tbb::global_control::max_allowed_parallelism, 8};
  Arena arena{GetParam()};
  GridScratch scratch;
  Buffer<ItemPair> pairs;
};

TEST_P(GridOnThreads, PairsALatticeWithItsNeighbours) {
  const BoxScene scene = lattice(200);
  arena.run([&] { pairs = pairs_of(scene.grid(), all_classes_pair()); });
  EXPECT_TRUE(pairs == lattice_pairs(200));
}

TEST_P(GridOnThreads, MatchesBruteForceOnMixedSizes) {
  Random random(3);
  const BoxScene scene = make_scene(layouts[1], random, 9000, 2);
  const BoxScene other = make_scene(layouts[0], random, 2500, 1);

  arena.run([&] {
    const ClassMatrix all = all_classes_pair();
    EXPECT_TRUE(pairs_of(scene.grid(), all) == brute_force_pairs(scene, scene, all));
    EXPECT_TRUE(pairs_of(scene.grid(), other.grid(), all) == brute_force_pairs(scene, other, all));
  });
}

TEST_P(GridOnThreads, RefusesJustWhenDistinctPairsPassTheLimit) {
  for (const int side : {4, 15, 60}) {
    // With three boxes an item, each pair is found nine times.
    const BoxScene once = lattice(side);
    BoxScene scene;
    for (std::size_t i = 0; i < 3 * once.exact.size(); ++i) {
      scene.add(once.exact[i / 3].min, {1, 1});
      scene.items[i] /= 3;
    }

    const auto expected = lattice_pairs(static_cast<std::uint32_t>(side));
    arena.run([&] {
      const Grid grid = scene.grid();
      EXPECT_FALSE(grid.find_pairs(all_classes_pair(), expected.size() - 1, scratch, pairs));
      EXPECT_TRUE(grid.find_pairs(all_classes_pair(), expected.size(), scratch, pairs));
    });
    EXPECT_TRUE(pairs == expected) << side;
  }
}

// Listing all five billion pairs would take 40 GB.
TEST_P(GridOnThreads, RefusesACrowdOnOnePointWithoutListingIt) {
  const BoxScene scene = on_one_point(100'000);
  arena.run([&] {
    const Grid grid = scene.grid();
    EXPECT_FALSE(grid.find_pairs(all_classes_pair(), 10'000, scratch, pairs));
    EXPECT_FALSE(grid.find_pairs_with(grid, all_classes_pair(), 10'000, scratch, pairs));
  });
  EXPECT_EQ(pairs.capacity(), 0U);
}

INSTANTIATE_TEST_SUITE_P(Counts, GridOnThreads, testing::Values(1, 2, 8),
                         testing::PrintToStringParamName());

TEST(Grid, StartsEmpty) {
  const Grid grid;
  std::vector<std::uint32_t> items;
  grid.query({{-1, -1}, {1, 1}}, all_classes, items);

  EXPECT_TRUE(items.empty());
  EXPECT_TRUE(pairs_of(grid, all_classes_pair()).empty());
  EXPECT_TRUE(pairs_of(lattice(3).grid(), grid, all_classes_pair()).empty());
  EXPECT_TRUE(grid.levels().empty());
  EXPECT_FALSE(overlaps(grid.bounds(), {{-1, -1}, {1, 1}}));
}

TEST(Grid, AnEndlessQueryFindsAllAndAnEmptyOneNothing) {
  const Grid grid = lattice(20).grid();
  std::vector<std::uint32_t> items;
  grid.query(Aabb{}, all_classes, items);
  EXPECT_TRUE(items.empty());

  grid.query({{-infinity, -infinity}, {infinity, infinity}}, all_classes, items);
  EXPECT_EQ(items.size(), 400U);
}

TEST(Grid, FindsTheOneBoxThatReachesASurroundingWall) {
  BoxScene walls{{100, -100}};
  for (int along = -500; along < 500; ++along) {
    for (const double across : {-10.0, 40.0}) {
      walls.add({along + 0.0, across}, {1, 1});
      walls.add({across, along + 0.0}, {1, 1});
    }
  }

  BoxScene crowd = lattice(40);
  EXPECT_TRUE(pairs_of(crowd.grid(), walls.grid(), all_classes_pair()).empty());

  // Wall boxes 4 * (500 + 7) + 2 and the one four on start at (7, 40) and (8, 40).
  crowd.add({7.5, 39.5}, {1, 1});
  EXPECT_TRUE(pairs_of(crowd.grid(), walls.grid(), all_classes_pair()) ==
              (Buffer<ItemPair>{{1600, 2030}, {1600, 2034}}));
}

TEST(Grid, OutliersLeaveTheBulkItsSnugCells) {
  BoxScene scene = lattice(100);
  scene.add({1e9, 1e9}, {1, 1});
  scene.add({0, 0}, {1e9, 1e9});
  scene.add({0, 0}, {3, 3});

  const auto levels = scene.grid().levels();
  ASSERT_EQ(levels.size(), 4U);
  EXPECT_EQ(levels[0].entities, 10'000U);
  EXPECT_NEAR(levels[0].cell_size, 1, 0.01);
  EXPECT_TRUE(std::ranges::is_sorted(levels, {}, &GridLevel::cell_size));
}

TEST(Grid, BoundsContainEveryBox) {
  Random random(5);
  for (const Layout& layout : layouts) {
    const BoxScene scene = make_scene(layout, random, 200, 3, {-64, 1000});
    const Aabb bounds = scene.grid().bounds();
    for (const Aabb& box : scene.exact) {
      ASSERT_TRUE(contains(bounds, box)) << layout.name;
    }
  }
}

TEST(Grid, HoldsUnderThirtyBytesABoxAsItGrows) {
  Grid grid;
  GridScratch scratch;
  for (const int side : {100, 101, 104, 110}) {
    const BoxScene scene = lattice(side);
    grid.rebuild(scene.input(), scratch);
    EXPECT_GE(grid.memory_bytes(), 20 * scene.boxes.size());
    EXPECT_LT(grid.memory_bytes(), 30 * scene.boxes.size());
  }
}

TEST(RoundOutward, ContainsTheBoxAndLittleMore) {
  Random random(9);
  for (int i = 0; i < 20'000; ++i) {
    const double scale = std::pow(10, random.uniform(-12, 12));
    const Vec2 origin = i % 2 == 0 ? Vec2{} : random.point(-scale, scale);
    const Vec2 corner = i % 5 == 0 ? origin : random.point(-scale, scale);
    const Aabb box{corner, corner + random.point(0, scale)};

    const Aabb relative = shifted(box, Vec2{} - origin);
    const Aabb rounded = to_aabb(round_outward(box, origin));
    ASSERT_TRUE(contains(rounded, relative));
    ASSERT_TRUE(contains(inflated(relative, 1e-6 * scale), rounded));
  }
}

}  // namespace
}  // namespace foretick::detail

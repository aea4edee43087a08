#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <ostream>

#include "broadphase/layouts.hpp"

namespace foretick::detail {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name.
void PrintTo(const Layout& layout, std::ostream* out) { *out << layout.name; }

namespace {

struct Size {
  std::size_t boxes;
  std::size_t classes;
};

/// Either side of the limit of a flat bucket, and of a sector.
constexpr std::array<Size, 10> sizes{
    {{0, 1}, {1, 1}, {9, 2}, {64, 5}, {65, 1}, {66, 1}, {150, 1}, {400, 3}, {700, 32}, {1500, 1}}};

/// Runs `check` with each instruction set that both the build and this CPU have.
template <class Check>
void on_every_target(const Check& check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

std::vector<std::uint32_t> brute_force_query(const BoxScene& scene, const Aabb& box,
                                             ClassMask classes) {
  const FloatBox rounded = round_outward(box, scene.origin);
  std::vector<std::uint32_t> items;
  for (std::size_t i = 0; i < scene.boxes.size(); ++i) {
    if (has_class(classes, scene.classes[i]) && boxes_meet(rounded, scene.boxes[i])) {
      items.push_back(scene.items[i]);
    }
  }
  std::sort(items.begin(), items.end());
  return items;
}

class GridAgainstBruteForce : public testing::TestWithParam<Layout> {
 protected:
  Random random{7};
};

TEST_P(GridAgainstBruteForce, FindsTheSamePairs) {
  Grid grid;
  GridScratch scratch;
  std::size_t total = 0;

  for (const auto [count, classes] : sizes) {
    const BoxScene scene = make_scene(GetParam(), random, count, classes);
    const ClassMatrix pairing = random_pairing(random);
    const auto expected = brute_force_pairs(scene, scene, pairing);
    total += expected.size();

    grid.rebuild(scene.input(), scratch);
    on_every_target(
        [&] { EXPECT_TRUE(pairs_of(grid, pairing) == expected) << scene.boxes.size(); });
  }
  EXPECT_GT(total, 200U);
}

TEST_P(GridAgainstBruteForce, FindsTheSamePairsWithAnotherGrid) {
  std::size_t total = 0;
  for (const Layout& other_layout : layouts) {
    const Size size = sizes[2 + random.below(sizes.size() - 2)];
    const Size other_size = sizes[random.below(sizes.size())];
    const BoxScene scene = make_scene(GetParam(), random, size.boxes, size.classes);
    const BoxScene other = make_scene(other_layout, random, other_size.boxes, other_size.classes);

    // Between two grids the matrix need not be symmetric.
    ClassMatrix pairing = random_pairing(random);
    pairing[max_box_classes - 2] &= all_classes >> 1U;
    const auto expected = brute_force_pairs(scene, other, pairing);
    total += expected.size();

    on_every_target([&] {
      EXPECT_TRUE(pairs_of(scene.grid(), other.grid(), pairing) == expected) << other_layout.name;
    });
  }
  EXPECT_GT(total, 0U);
}

TEST_P(GridAgainstBruteForce, MissesNoPairWithAGridOfAnotherOrigin) {
  const BoxScene scene = make_scene(GetParam(), random, 500, 1, {-37, 1024});
  const BoxScene other = make_scene(GetParam(), random, 700, 1, {500, -3});
  const auto found = pairs_of(scene.grid(), other.grid(), all_classes_pair());

  for (std::size_t i = 0; i < scene.exact.size(); ++i) {
    for (std::size_t j = 0; j < other.exact.size(); ++j) {
      if (overlaps(scene.exact[i], other.exact[j])) {
        const ItemPair pair{scene.items[i], other.items[j]};
        ASSERT_TRUE(std::binary_search(found.begin(), found.end(), pair)) << i << " and " << j;
      }
    }
  }
}

TEST_P(GridAgainstBruteForce, QueriesFindEachBoxOnce) {
  for (const auto [count, classes] : sizes) {
    const BoxScene scene = make_scene(GetParam(), random, count, classes, {3, -2});
    const Grid grid = scene.grid();

    for (int query = 0; query < 40; ++query) {
      const Aabb near = count > 0 ? scene.exact[random.below(count)] : Aabb{{0, 0}, {1, 1}};
      const Vec2 stretch{std::pow(2, random.uniform(-4, 7)), std::pow(2, random.uniform(-4, 7))};
      const Aabb box{near.max - stretch, near.max};
      const auto mask =
          static_cast<ClassMask>(query % 2 == 0 ? all_classes : random.below(all_classes));
      const auto expected = brute_force_query(scene, box, mask);

      on_every_target([&] {
        std::vector<std::uint32_t> found;
        grid.query(box, mask, found);
        std::sort(found.begin(), found.end());
        EXPECT_EQ(found, expected);
      });
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Layouts, GridAgainstBruteForce, testing::ValuesIn(layouts),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace foretick::detail

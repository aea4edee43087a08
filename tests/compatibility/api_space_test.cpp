#include <foretick/space.hpp>
#include <gtest/gtest.h>

#include <array>
#include <cstdint>

#include "compatibility/track.hpp"

namespace foretick::test {
namespace {

class SpaceApi : public testing::Test {
 protected:
  const Space space = track().space();
  const Vec2 inside{10, 0};
  const PlacedShape bar{.shape = Box{30, 1}, .position = {5, 0}, .angle = 0};
  const Nearest search{.point = {7, 0}, .count = 2, .max_distance = 3};
  const Ray ray{.from = {-5, 0}, .to = {20, 0}};
  const ShapeCast cast{.shape = Circle{1}, .from = {5, 0}, .to = {20, 0}, .angle = 0};
};

TEST_F(SpaceApi, AnswersOneQuestion) {
  EXPECT_EQ(space.at(inside), std::vector{post});
  EXPECT_EQ(space.column_at(inside), (std::vector{SolidRun{.id = post, .top = -2, .bottom = 2}}));
  EXPECT_EQ(space.overlapping(bar), (std::vector{runner, post}));
  EXPECT_EQ(
      space.nearest(search),
      (std::vector{QueryHit{.id = post, .distance = 2.5, .point = {9.5, 0}, .normal = {-1, 0}}}));
  EXPECT_NEAR(space.cast_ray(ray).value().distance, 4, 1e-9);
  EXPECT_EQ(space.cast_ray_all(ray).size(), 2U);
  EXPECT_NEAR(space.cast_shape(cast).value().distance, 3.5, 1e-6);

  const QueryFilter filter{.layers = std::vector<std::string>{"default"},
                           .ignore = runner,
                           .sensors = true,
                           .non_collidable = true};
  EXPECT_EQ(space.overlapping(bar, filter), std::vector{post});
}

TEST_F(SpaceApi, AnswersABatch) {
  EXPECT_EQ(space.at_each(std::array{inside}).at(0), space.at(inside));
  EXPECT_EQ(space.column_at_each(std::array{inside}).at(0), space.column_at(inside));
  EXPECT_EQ(space.overlapping_each(std::array{bar}).at(0), space.overlapping(bar));
  EXPECT_EQ(space.nearest_each(std::array{search}).at(0), space.nearest(search));
  EXPECT_EQ(space.cast_ray_each(std::array{ray}).at(0), space.cast_ray(ray));
  EXPECT_EQ(space.cast_ray_all_each(std::array{ray}).at(0), space.cast_ray_all(ray));
  EXPECT_EQ(space.cast_shape_each(std::array{cast}).at(0), space.cast_shape(cast));
}

TEST(BitmapApi, HoldsPixels) {
  const Bitmap bitmap = Bitmap::from_text({"##.", "##."});
  EXPECT_EQ(bitmap.width(), 3U);
  EXPECT_EQ(bitmap.height(), 2U);
  EXPECT_EQ(bitmap.solid_count(), 4U);
  EXPECT_TRUE(bitmap.is_solid(1, 0));
  EXPECT_FALSE(bitmap.is_solid(Bitmap::max_side, 0));

  EXPECT_EQ(bitmap.packed(), (std::vector<std::uint8_t>{3, 3}));
  EXPECT_EQ(Bitmap::from_packed(3, 2, bitmap.packed()), bitmap);
  EXPECT_EQ(Bitmap::from_bytes(3, 2, std::array<std::uint8_t, 6>{1, 1, 0, 9, 9, 0}), bitmap);
  EXPECT_EQ(trace(Mask{bitmap}, 0.25).points.size(), 4U);
}

}  // namespace
}  // namespace foretick::test

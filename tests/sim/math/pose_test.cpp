#include "math/pose.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "geometry/random_shapes.hpp"
#include "math/segment.hpp"

namespace foretick::detail {
namespace {

constexpr double ulp = std::numeric_limits<double>::epsilon();

// mingw's cosine is the x87's, whose pi has 66 bits, so it is no oracle for large angles.
#if defined(__MINGW32__)
constexpr double largest_exponent = 4;
#else
constexpr double largest_exponent = 9;
#endif

void expect_matches_libm(double angle) {
  const Rotation rotation = rotation_of(angle);
  const long double exact = angle;
  ASSERT_NEAR(rotation.cos, static_cast<double>(std::cos(exact)), 2 * ulp) << angle;
  ASSERT_NEAR(rotation.sin, static_cast<double>(std::sin(exact)), 2 * ulp) << angle;
}

TEST(Rotation, MatchesTheCLibrary) {
  RandomShapes random(1);
  for (int trial = 0; trial < 100'000; ++trial) {
    const double angle = random.between(-1, 1) * std::pow(10, random.between(-3, largest_exponent));
    ASSERT_NO_FATAL_FAILURE(expect_matches_libm(angle));
  }
  for (int eighths = -100; eighths <= 100; ++eighths) {
    ASSERT_NO_FATAL_FAILURE(expect_matches_libm(eighths * std::numbers::pi / 4));
  }
  EXPECT_NEAR(rotation_of(-25751925.551471092).cos, 0.02732150019462112, 2 * ulp);  // From glibc.
}

TEST(Rotation, KeepsTinyAnglesAndHasUnitLengthForHugeOnes) {
  EXPECT_EQ(rotation_of(1e-200).sin, 1e-200);
  for (const double angle : {4e9, -1e18, 1e300}) {
    const Rotation rotation = rotation_of(angle);
    EXPECT_NEAR(length({rotation.cos, rotation.sin}), 1, 2 * ulp);
  }
}

TEST(Heading, MatchesTheCLibrary) {
  RandomShapes random(2);
  for (int trial = 0; trial < 100'000; ++trial) {
    const double scale = std::pow(10, random.between(-100, 100));
    const Vec2 vector{scale * random.between(-1, 1),
                      scale * random.between(-1, 1) * std::pow(10, random.between(-3, 3))};
    const double exact = std::atan2(vector.y, vector.x);
    ASSERT_NEAR(heading_of(vector), exact, 4 * ulp * std::abs(exact));
  }
  for (const double x : {-1e308, -1.0, 0.0, 1.0, 1e308}) {
    for (const double y : {-1e308, -1.0, 0.0, 1.0, 1e308}) {
      EXPECT_NEAR(heading_of({x, y}), std::atan2(y, x), 4 * ulp) << x << ", " << y;
    }
  }
}

TEST(Segment, ABodyTurnsAboutItsCentroid) {
  const Segment segment{
      .start = 1, .velocity = {3, 0}, .spin = std::numbers::pi / 4, .acceleration = {0, -1}};
  const Pose pose = pose_at(segment, {1, 0}, 3);
  EXPECT_NEAR(pose.position.x, 7, 8 * ulp);
  EXPECT_NEAR(pose.position.y, -3, 8 * ulp);
  EXPECT_NEAR(pose.rotation.sin, 1, ulp);
}

}  // namespace
}  // namespace foretick::detail

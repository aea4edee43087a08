#include "math/parabola.hpp"

#include <gtest/gtest.h>

namespace foretick::detail {
namespace {

TEST(Parabola, ExtremesAreAtAnEndOrTheTurn) {
  EXPECT_EQ(lowest({3, -4, 2}, 1), 0);
  EXPECT_EQ(lowest({3, -4, 2}, 5), -1);
  EXPECT_EQ(highest({3, -4, 2}, 5), 8);
}

TEST(Parabola, FallsAtTheRootThatGoesDown) {
  EXPECT_EQ(time_of_fall({3, -4, 2}), 1);
  EXPECT_EQ(time_of_fall({-3, 4, -2}), 3);
  EXPECT_EQ(time_of_fall({3, -2, 0}), 1.5);
  EXPECT_EQ(time_of_fall({5, -4, 2}), infinity);
  EXPECT_EQ(time_of_fall({3, 0, 0}), infinity);
  EXPECT_DOUBLE_EQ(time_of_fall({1e-20, -1, 1}), 1e-20);
}

}  // namespace
}  // namespace foretick::detail

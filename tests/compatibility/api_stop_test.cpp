#include <foretick/stop_check.hpp>
#include <foretick/world.hpp>
#include <gtest/gtest.h>

namespace foretick::test {
namespace {

TEST(StopApi, AWorldStopsWhenAskedAndThenGoesOn) {
  World world;
  const StopCheck always = [] { return true; };
  world.set_stop_check(always);
  EXPECT_THROW(world.step(), Error);
  EXPECT_THROW((void)world.predict_all(Ticks{1}), Error);
  EXPECT_EQ(world.tick(), 0);

  world.set_stop_check({});
  const auto step = &World::step;
  (world.*step)();
  EXPECT_EQ(world.tick(), 1);
}

}  // namespace
}  // namespace foretick::test

#include <foretick/stop_check.hpp>
#include <foretick/timeline.hpp>
#include <foretick/world.hpp>
#include <gtest/gtest.h>

#include <stdexcept>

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

TEST(StopApi, ATimelineStopsWhenItMayNotGrow) {
  World world;
  world.spawn({.shape = Circle{1}, .velocity = {1, 0}});
  Timeline timeline(world, {.future = Ticks{5}});
  const GrowthCheck never = [](std::size_t) { throw std::length_error("too large"); };
  timeline.set_growth_check(never);
  EXPECT_THROW(timeline.advance(), std::length_error);
  EXPECT_EQ(timeline.tick(), 0);

  timeline.set_growth_check({});
  timeline.advance();
  EXPECT_EQ(timeline.tick(), 1);
}

}  // namespace
}  // namespace foretick::test

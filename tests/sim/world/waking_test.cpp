// What disturbs a sleeper wakes it in that same tick.

#include <gtest/gtest.h>

#include "foretick/behavior_context.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

TEST(Waking, ACrateFallsInWhicheverTickItsFloorIsToldToGo) {
  // One of these is the tick in which the crate falls asleep.
  for (Tick when = 20; when < 50; ++when) {
    Options options;
    options.behaviors.add("wrecker", [when](BehaviorContext& context) {
      if (context.tick() == when) {
        context.send(1, {.type = MessageType::destroy});
      }
    });
    World world({.gravity = {0, -10}}, options);
    world.spawn({.shape = Box{9, 1}, .position = {0, -0.5}, .motion = Motion::kinematic});
    world.spawn({.shape = Box{1, 1}, .position = {0, 0.5}});
    world.spawn({.shape = Circle{1}, .position = {50, 0}, .behaviors = {Custom{"wrecker"}}});

    run(world, when + 1 + 60);
    EXPECT_NEAR(world.state(2).position.y, 0.5 - 10 / 2.0, 0.01) << "tick " << when;
  }
}

TEST(Waking, ASleeperWakesInTheTickThatACharacterLandsOnIt) {
  World world({.gravity = {0, -10}});
  world.spawn({.shape = Box{9, 1}, .position = {0, -0.5}, .motion = Motion::fixed});
  const EntityId crate = world.spawn({.shape = Box{1, 1}, .position = {0, 0.5}});
  run(world, 60);
  ASSERT_TRUE(world.state(crate).asleep);

  world.spawn({.shape = Box{0.5, 1}, .position = {0, 3}, .motion = Motion::character});
  while (of_type(run(world, 1).events, EventType::begin).empty()) {
    ASSERT_LT(world.tick(), 120);
  }
  EXPECT_FALSE(world.state(crate).asleep);
}

}  // namespace
}  // namespace foretick::workloads

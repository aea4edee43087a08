// A repair takes a floor along without all that touches it. What else befalls the floor in that
// tick must still reach those that lie on it.

#include <gtest/gtest.h>

#include "foretick/behavior_context.hpp"
#include "foretick/timeline.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

constexpr EntityId floor_id = 1;
constexpr EntityId crate_id = 2;
constexpr Tick message_tick = 60;

World crate_on_a_floor_that_gets(MessageType type, Motion floor_motion) {
  Options options;
  options.behaviors.add("sender", [type](BehaviorContext& context) {
    if (context.tick() == message_tick) {
      context.send(floor_id, {.type = type, .amount = 1});
    }
  });

  World world({.gravity = {0, -10}}, options);
  world.spawn({.id = floor_id, .shape = Box{20, 1}, .position = {0, -0.5}, .motion = floor_motion});
  world.spawn({.id = crate_id, .shape = Box{1, 1}, .position = {0, 0.5}});
  world.spawn({.shape = Circle{1},
               .position = {0, 100},
               .motion = Motion::kinematic,
               .behaviors = {Custom{"sender"}}});
  return world;
}

void expect_a_late_nudge_to_equal_a_timely_one(World world) {
  // So early that the crate sleeps again before the message.
  const Command nudge{.tick = 0, .action = SetVelocity{crate_id, {0.1, 0}}};
  Timeline timeline(world, {Ticks{1}, Ticks{2 * message_tick}});
  timeline.advance();
  timeline.submit(nudge);

  world.schedule(nudge);
  run(world, message_tick);
  ASSERT_TRUE(world.state(crate_id).asleep);
  while (world.tick() < 2 * message_tick) {
    checked_step(world);
    ASSERT_EQ(timeline.hash(Ticks{world.tick() - 1}), world.hash()) << "tick " << world.tick();
  }
}

TEST(Witness, AMessageToAFloorReachesTheSleeperThatARepairCarries) {
  for (const Motion motion : {Motion::fixed, Motion::kinematic}) {
    for (const auto type : {MessageType::damage, MessageType::impulse, MessageType::destroy}) {
      expect_a_late_nudge_to_equal_a_timely_one(crate_on_a_floor_that_gets(type, motion));
    }
  }
}

}  // namespace
}  // namespace foretick::workloads

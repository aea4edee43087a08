#include <foretick/io/replica.hpp>
#include <foretick/plugin.hpp>
#include <foretick/timeline.hpp>
#include <gtest/gtest.h>

#include "compatibility/track.hpp"

namespace foretick::test {
namespace {

TEST(RulesApi, GivesARegistry) {
  const GameRules rules{"game", "1", {{"vanish", [](BehaviorContext& self) { self.destroy(); }}}};
  World world({}, {.behaviors = rules.registry()});
  world.spawn({.shape = Circle{1}, .behaviors = {Custom{"vanish"}}});
  world.step();
  EXPECT_EQ(world.size(), 0U);
}

TEST(RulesApi, ATimelineListsItsCommands) {
  Timeline timeline(track(), {.past = Ticks{2}});
  const Command first{1, 7, 1, 0, SetVelocity{runner, {1, 0}}};
  const Command moved{0, 7, 2, 1, SetVelocity{runner, {2, 0}}};
  timeline.submit(std::vector{first, Command{5, 7, 2, 0, Withdraw{}}, moved});
  EXPECT_EQ(timeline.commands(0, 9), (std::vector{moved, first}));
  EXPECT_EQ(timeline.commands(0, 1), std::vector{moved});
  EXPECT_EQ(timeline.command(7, 2), moved);

  while (timeline.first_tick() < 2) {
    timeline.advance();
  }
  EXPECT_TRUE(timeline.commands(0, 9).empty());
  EXPECT_FALSE(timeline.command(7, 1));
}

TEST(RulesApi, AReplicaSpeaksInBytes) {
  io::Replica replica("w", {}, Ticks{5});
  EXPECT_EQ(replica.follow_request(), io::submit_request("w", {}));
  EXPECT_THROW(replica.take("no update"), Error);
  EXPECT_EQ(replica.timeline(), nullptr);
}

}  // namespace
}  // namespace foretick::test

#include <foretick/timeline.hpp>
#include <gtest/gtest.h>

#include <array>

#include "compatibility/track.hpp"

namespace foretick::test {
namespace {

using namespace std::chrono_literals;

class TimelineApi : public testing::Test {
 protected:
  Timeline timeline{track(), Window{.past = 200ms, .future = 1s, .memory_budget = 1U << 20U}};
  const Command halt{.action = SetVelocity{runner, {0, 0}}};
};

TEST_F(TimelineApi, KeepsAWindow) {
  while (timeline.tick() < 8) {
    timeline.advance();
  }
  const std::vector<Event> bounce = timeline.advance();
  EXPECT_EQ(bounce, timeline.events(-100ms, 0ms));
  EXPECT_EQ(timeline.first_tick(), 7);
  EXPECT_EQ(timeline.last_tick(), 19);
  EXPECT_EQ(timeline.settings().tick_rate, 10);
  EXPECT_FALSE(timeline.failure());
  EXPECT_GT(timeline.memory_bytes(), 0U);

  timeline.advance();
  timeline.advance();
  EXPECT_EQ(timeline.final_events().at(0).key, bounce.at(0).key);
}

TEST_F(TimelineApi, AnswersAsAWorldDoes) {
  const Outlook& outlook = timeline;
  EXPECT_EQ(outlook.predict(runner, 1s), track().predict(runner, 1s));
  EXPECT_EQ(outlook.predict(std::array{runner, post}, 1s), outlook.predict_all(1s));
  EXPECT_EQ(outlook.states(1s), outlook.world(1s).states());
  EXPECT_EQ(outlook.hash(), track().hash());
  EXPECT_EQ(outlook.space(500ms).at({5, 0}), std::vector{runner});
}

TEST_F(TimelineApi, AnswersQuestionsAboutPaths) {
  EXPECT_EQ(timeline.next_hit(runner, 1s).value().b, post);

  const Approach approach = timeline.closest_approach(runner, post, 1s).value();
  EXPECT_NEAR(approach.time_ms, 850, 1e-3);
  EXPECT_NEAR(approach.distance, 2, 1e-6);
  EXPECT_NEAR(approach.position_a.x, 8.5, 1e-6);
  EXPECT_EQ(approach.position_b, (Vec2{10.5, 0}));

  const Aim aim = timeline.aim({10, 0}, 10, runner, 1s).value();
  EXPECT_NEAR(aim.velocity.x, -10, 1e-6);
  EXPECT_NEAR(aim.point.x, 5, 1e-6);
  EXPECT_NEAR(aim.time_ms, 500, 1e-3);
}

TEST_F(TimelineApi, RollsBack) {
  timeline.advance();
  const Changes changes = timeline.submit({.tick = 0, .action = halt.action});
  EXPECT_EQ(timeline.states().at(0).position, Vec2{});
  EXPECT_EQ(changes.receipts.at(0).tick, 0);
  EXPECT_EQ(changes.entities, std::vector{runner});
  EXPECT_EQ(changes.withdrawn.size(), 2U);
  EXPECT_TRUE(changes.added.empty());

  const RepairStats& stats = changes.stats;
  EXPECT_GT(stats.sparse_ticks + stats.entity_ticks + stats.full_ticks, 0U);
  EXPECT_EQ(timeline.submit(std::array{halt, halt}).receipts.size(), 2U);
}

TEST_F(TimelineApi, TriesPlans) {
  const std::vector<Branch> branches = timeline.what_if(std::array{Plan{}, Plan{{halt}}});
  EXPECT_TRUE(branches.at(0).changes().entities.empty());
  EXPECT_EQ(timeline.what_if(Plan{.commands = {halt}}).hash(1s), branches.at(1).hash(1s));

  timeline.adopt(branches.at(1));
  EXPECT_FALSE(timeline.next_hit(runner, 1s));
}

TEST_F(TimelineApi, StopsWhenAsked) {
  const StopCheck always = [] { return true; };
  EXPECT_THROW(Timeline(track(), {}, always), Error);
  timeline.set_stop_check(always);
  EXPECT_THROW(timeline.submit(halt), Error);
}

}  // namespace
}  // namespace foretick::test

#include <foretick/behavior_context.hpp>
#include <foretick/timeline.hpp>
#include <gtest/gtest.h>

namespace foretick::test {
namespace {

/// Crate 1, of mass 4, slides at 6 toward wall 2. It gets there after 250 ms, and stops.
World crate_and_wall(const Options& options = {}) {
  World world({}, options);
  world.spawn({.name = "crate",
               .user_data = 5,
               .shape = Box{2, 2},
               .velocity = {6, 0},
               .impact_threshold = 1});
  world.spawn({.shape = Box{1, 9}, .position = {3, 0}, .motion = Motion::fixed});
  return world;
}

TEST(GameApi, AWorldReadsMassBoundsContactsAndWhatMoved) {
  World world = crate_and_wall();
  EXPECT_EQ(world.mass_data(1).mass, 4);
  EXPECT_EQ(world.bounds(1), (Area{{-1, -1}, {1, 1}}));

  Bookmark bookmark;
  std::vector<EntityState> states;
  world.read_moved(bookmark, states);
  while (world.tick() < 20) {
    world.step();
  }
  world.read_moved(bookmark, states);
  EXPECT_EQ(states, std::vector{world.state(1)});
  EXPECT_TRUE(bookmark.gone().empty());
  world.read_states(states);
  EXPECT_EQ(states.size(), 2U);
  EXPECT_EQ(world.contacts(1).at(0).other, 2U);
}

TEST(GameApi, AWorldAnswersQuestionsOfItsFuture) {
  const World world = crate_and_wall();
  EXPECT_NEAR(world.next_hit(1, Ticks{30}).value().time_ms, 250, 1e-3);
  EXPECT_EQ(world.events(Ticks{0}, Ticks{30}).at(0).user_data_a, 5U);
  EXPECT_NEAR(world.closest_approach(1, 2, Ticks{30}).value().distance, 1.5, 1e-3);
  EXPECT_NEAR(world.aim({3, 8}, 80, 2, Ticks{30}).value().time_ms, 100, 1e-3);
}

TEST(GameApi, AnOutlookAnswersAWorldsQuestions) {
  const Outlook outlook = crate_and_wall({.threads = 1}).outlook();
  const Ticks later{20};
  EXPECT_EQ(outlook.options().threads, 1);
  EXPECT_EQ(outlook.size(later), 2U);
  EXPECT_TRUE(outlook.contains(1, later));
  EXPECT_EQ(outlook.named("crate", later), std::vector<EntityId>{1});
  EXPECT_EQ(outlook.spec(1, later).position, outlook.state(1, later).position);
  EXPECT_NEAR(outlook.mass_data(1, later).center.x, 1.5, 1e-3);
  EXPECT_NEAR(outlook.bounds(1, later).max.x, 2.5, 1e-3);
  EXPECT_EQ(outlook.contacts(1, later).size(), 2U);
  EXPECT_TRUE(outlook.overlaps().pairs.empty());
  EXPECT_EQ(outlook.snapshot(later).tick, 20);

  Bookmark bookmark;
  std::vector<EntityState> all;
  std::vector<EntityState> moved;
  outlook.read_states(all, later);
  outlook.read_moved(bookmark, moved, later);
  EXPECT_EQ(moved, all);
}

TEST(GameApi, PlansAreRolledOut) {
  const World world = crate_and_wall();
  const std::vector<Plan> plans{{}, {{{.action = SetVelocity{1, {-6, 0}}}}}};
  Rollout rollout{.horizon = Ticks{30}, .ids = {1}};
  rollout.until.events = {{.type = EventType::impact}};

  const std::vector<Outcome> outcomes = world.roll_out(plans, rollout);
  EXPECT_EQ(outcomes.at(0).ended_by, EndedBy::event);
  EXPECT_NEAR(outcomes.at(1).states.at(0).value().position.x, -3, 1e-9);
  EXPECT_EQ(world.outlook().roll_out(plans, rollout), outcomes);
}

TEST(GameApi, ABehaviourSleepsFeelsAndCommands) {
  std::vector<double> seen;
  const auto recoil = [&](BehaviorContext& context) {
    if (!context.impacts().empty()) {
      seen = {context.impacts()[0].impulse,
              context.mass_data().mass,
              context.bounds().max.y,
              context.gravity().y,
              context.spec().impact_threshold.value(),
              static_cast<double>(context.contacts().size())};
      context.apply(SetVelocity{0, {-6, 0}});
    } else if (!context.ends().empty()) {
      context.apply(Destroy{});
    }
    if (context.tick() == 0) {
      context.sleep_until(3);
    } else {
      context.sleep();
    }
  };
  World world = crate_and_wall({.behaviors = BehaviorRegistry().add("recoil", recoil)});
  world.apply(SetBehaviors{1, {Custom{"recoil"}}});
  while (world.tick() < 30) {
    world.step();
  }

  EXPECT_FALSE(world.contains(1));
  const std::vector<double> expected{24, 4, 1, 0, 1, 2};
  ASSERT_EQ(seen.size(), expected.size());
  for (std::size_t i = 0; i < seen.size(); ++i) {
    EXPECT_NEAR(seen[i], expected[i], 1e-3) << i;
  }
}

}  // namespace
}  // namespace foretick::test

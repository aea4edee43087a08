// Scripted players try each rule of the platformer.

#include <gtest/gtest.h>

#include <algorithm>

#include "platformer/rules.hpp"

namespace platformer {
namespace {

class Platformer : public testing::Test {
 protected:
  Platformer() { hold({}, 2); }

  /// Returns the highest that the player's feet come.
  double hold(const Pad& pad, int ticks, foretick::EntityId who = first_player) {
    world.schedule({.action = input_of(who, pad)});
    double highest = feet(who).y;
    for (int tick = 0; tick < ticks; ++tick) {
      for (const foretick::Event& event : world.step()) {
        EXPECT_NE(event.type, foretick::EventType::skipped);
        if (event.type == foretick::EventType::custom) {
          reports.emplace_back(event.a, event.code);
        }
      }
      highest = std::max(highest, feet(who).y);
    }
    return highest;
  }

  [[nodiscard]] foretick::Vec2 feet(foretick::EntityId who = first_player) const {
    return world.state(who).position - foretick::Vec2{0, 0.8};
  }

  [[nodiscard]] int coins(foretick::EntityId who = first_player) const {
    return score_of(world.spec(who));
  }

  [[nodiscard]] auto count(foretick::EntityId who, Report report) const {
    return std::ranges::count(reports, std::pair<foretick::EntityId, std::uint32_t>(who, report));
  }

  foretick::World world = make_level();
  std::vector<std::pair<foretick::EntityId, std::uint32_t>> reports;
};

TEST_F(Platformer, ACoinIsTakenOnceAndComesBack) {
  hold({.run = 1}, 26);
  hold({}, 200);
  EXPECT_EQ(coins(), 1);
  hold({}, 120);
  EXPECT_EQ(coins(), 2);
  EXPECT_EQ(count(first_player, took_coin), 2);
  EXPECT_EQ(coins(second_player), 0);
}

TEST_F(Platformer, AHeldJumpReachesTheLedgeAndDuckingLeavesIt) {
  EXPECT_NEAR(hold({.jump = true}, 60), 14.0 * 14 / (2 * 30), 0.01);
  EXPECT_NEAR(feet().y, 2.5, 0.01);
  EXPECT_EQ(coins(), 1);
  hold({.duck = true}, 60);
  EXPECT_NEAR(feet().y, 0, 0.01);
}

TEST_F(Platformer, ATappedJumpIsLow) {
  hold({.jump = true}, 3);
  EXPECT_NEAR(hold({}, 60), 14 * 0.05 - 15 * 0.05 * 0.05 + 4.0 * 4 / (2 * 30), 0.01);
}

TEST_F(Platformer, ASecondJumpReachesTheHighLedgeAndThereIsNoThird) {
  for (int jumps = 0; jumps < 2; ++jumps) {
    hold({.jump = true}, 27, second_player);
    hold({}, 1, second_player);
  }
  EXPECT_LT(hold({.jump = true}, 60, second_player), 6.6);
  EXPECT_NEAR(feet(second_player).y, 5, 0.01);
  EXPECT_EQ(coins(second_player), 1);
}

TEST_F(Platformer, ThePlayersBlockEachOther) {
  hold({.run = 1}, 120);
  EXPECT_NEAR(feet().x, 2.2, 0.01);
  EXPECT_NEAR(feet(second_player).x, 3, 0.01);
}

TEST_F(Platformer, APunchKnocksTheOtherIntoThePitAndItStartsAgain) {
  hold({.run = 1}, 60);
  hold({.punch = true}, 12);
  EXPECT_EQ(count(second_player, was_punched), 1);
  EXPECT_NEAR(world.state(second_player).velocity.x, 8, 1e-9);
  EXPECT_GT(feet(second_player).y, 0.5);
  hold({}, 180);
  EXPECT_EQ(count(second_player, fell), 1);
  EXPECT_NEAR(feet(second_player).x, 3, 0.01);
}

TEST_F(Platformer, AStompBouncesOneAndSendsTheOtherSkidding) {
  hold({.run = 1}, 60);
  hold({.run = 1, .jump = true}, 14);
  hold({.jump = true}, 38);
  EXPECT_EQ(count(second_player, was_stomped), 1);
  EXPECT_GT(world.state(first_player).velocity.y, 0);
  hold({.jump = true}, 15);
  EXPECT_GT(feet(second_player).x, 4);
}

TEST_F(Platformer, TheCratesArePushedToTheWallWhichStopsAll) {
  hold({.run = -1}, 240);
  const std::vector<foretick::EntityId> crates = world.named("crate");
  EXPECT_NEAR(world.state(crates[1]).position.x, -11.5, 0.02);
  EXPECT_NEAR(world.state(crates[0]).position.x, -10.5, 0.02);
  EXPECT_NEAR(feet().x, -9.6, 0.03);
}

TEST_F(Platformer, TheBeltCarriesAnIdlerToThePitWhichCostsACoin) {
  hold({.run = -1}, 26, second_player);
  hold({.run = 1}, 44, second_player);
  EXPECT_EQ(coins(second_player), 1);
  hold({}, 10, second_player);
  EXPECT_NEAR(world.state(second_player).velocity.x, 3, 1e-9);
  hold({}, 120, second_player);
  EXPECT_EQ(count(second_player, fell), 1);
  EXPECT_EQ(coins(second_player), 0);
}

}  // namespace
}  // namespace platformer

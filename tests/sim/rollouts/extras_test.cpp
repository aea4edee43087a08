// What a rollout gives only if asked: its last world, and each outcome at once.

#include <gmock/gmock.h>

#include "foretick/timeline.hpp"
#include "workloads/random_world.hpp"

namespace foretick {
namespace {

TEST(RolloutExtras, LastWorldsAreThoseOfBranchesAndGoOnAsTheyDo) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    // The large worlds are repaired, and the small ones stepped.
    workloads::RandomWorld maker(seed, seed % 3 == 0 ? 400 : 30);
    Timeline timeline(maker.scenario(10).world(), {.past = Ticks{2}, .future = Ticks{6}});
    timeline.advance();
    timeline.advance();

    std::vector<Plan> plans;
    plans.reserve(6);
    for (Tick tick = 0; tick < 6; ++tick) {
      plans.push_back({{{.tick = tick, .source = 77, .sequence = 1, .action = maker.action()}}});
    }
    const Ticks horizon{static_cast<Tick>(seed % 9), 0.5};
    const std::vector<Outcome> outcomes =
        timeline.roll_out(plans, {.horizon = horizon, .world = true});

    for (std::size_t plan = 0; plan < plans.size(); ++plan) {
      const Branch branch = timeline.what_if(plans[plan]);
      EXPECT_EQ(outcomes[plan].world->hash(), branch.hash(horizon));
      EXPECT_EQ(outcomes[plan].world->outlook().hash(Ticks{3}),
                branch.hash(Ticks{horizon.whole + 3}));
    }
  }
}

TEST(RolloutExtras, WhatIsTakenIsNotKeptAndARefusalNamesItsPlan) {
  World world;
  world.spawn({.shape = Circle{1}});
  const std::vector<Plan> plans{{}, {{{.action = SetVelocity{1, {60, 0}}}}}};
  std::array<Outcome, 2> taken;
  Rollout rollout{.horizon = Ticks{2}, .ids = {1}};
  rollout.take = [&](std::size_t plan, Outcome& outcome) {
    taken.at(plan) = std::exchange(outcome, {});
  };

  EXPECT_THAT(world.roll_out(plans, rollout), testing::Each(Outcome{}));
  EXPECT_NEAR(taken[1].states.at(0)->position.x, 2, 1e-9);

  rollout.take = [](std::size_t plan, Outcome& /*outcome*/) {
    if (plan == 1) {
      throw Error(ErrorCode::limit_exceeded, "", "too much");
    }
  };
  EXPECT_THAT([&] { (void)world.roll_out(plans, rollout); },
              testing::ThrowsMessage<Error>("plans[1]: too much"));
}

}  // namespace
}  // namespace foretick

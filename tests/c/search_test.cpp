// What-ifs and rollouts.

#include <array>
#include <cmath>

#include "c/calls.hpp"

namespace foretick::test {
namespace {

/// A disc at rest, and plans that send it off at 1, 2 and 3 a second.
class CSearch : public testing::Test {
 protected:
  ft_plan push(double speed) const {
    const ft_command* command =
        MAKE(command, .action = MAKE(set_velocity, .id = disc, .velocity = {speed, 0}));
    return *MAKE(plan, .commands = {kept(command), 1});
  }

  Held<ft_world> world = empty_world();
  ft_id disc = add_disc(world, {});
  std::array<ft_plan, 3> plans{push(1), push(2), push(3)};
};

TEST_F(CSearch, ABranchOutlivesItsTimelineAndACopyAdoptsIt) {
  ft_timeline* timeline = nullptr;
  Held<ft_timeline> copy;
  std::array<ft_branch*, 3> branches{};
  ASSERT_OK(ft_timeline_create(world, nullptr, &timeline));
  ASSERT_OK(ft_timeline_what_if(timeline, plans.data(), 3, branches.data()));
  ASSERT_OK(ft_timeline_copy(timeline, &copy));
  ASSERT_OK(ft_free(timeline));

  Held<const ft_changes> changes;
  ASSERT_OK(ft_branch_changes(branches[2], &changes));
  EXPECT_EQ(changes->entities.items[0], disc);
  EXPECT_NEAR(state_of(branches[2], disc, ft_ms(500)).position.x, 1.5, 1e-9);
  EXPECT_EQ(state_of(copy, disc, ft_ms(500)).position.x, 0);

  ASSERT_OK(ft_timeline_adopt(copy, branches[1], nullptr));
  EXPECT_NEAR(state_of(copy, disc, ft_ms(500)).position.x, 1, 1e-9);
  Held<const ft_plan> filed;
  ASSERT_OK(ft_timeline_commands(copy, 0, 1, &filed));
  EXPECT_EQ(FT_KIND_OF(filed->commands.items[0]->action), ft_kind_set_velocity);

  Held<const ft_command> named;
  ASSERT_OK(ft_timeline_command(copy, 0, filed->commands.items[0]->sequence.value, &named));
  EXPECT_EQ(static_cast<const ft_set_velocity*>(named->action)->velocity.x, 2);
  EXPECT_EQ(ft_timeline_command(copy, 9, 9, &named), FT_NOT_FOUND);

  for (ft_branch* branch : branches) {
    EXPECT_OK(ft_free(branch));
  }
}

TEST_F(CSearch, ATimelineKeepsItsDefaultWindow) {
  Held<ft_timeline> timeline;
  ASSERT_OK(ft_timeline_create(world, nullptr, &timeline));
  for (int tick = 0; tick < 20; ++tick) {
    ASSERT_OK(ft_timeline_advance(timeline));
  }

  ft_clock clock = FT_INIT(clock);
  size_t bytes = 0;
  ASSERT_OK(ft_get_clock(timeline, &clock));
  EXPECT_THAT((std::array{clock.first_tick, clock.tick, clock.last_tick}),
              testing::ElementsAre(5, 20, 80));
  EXPECT_OK(ft_get_failure(timeline));
  EXPECT_OK(ft_timeline_memory_bytes(timeline, &bytes));
  EXPECT_GT(bytes, 0U);
  EXPECT_EQ(ft_timeline_submit(timeline,
                               MAKE(command, .tick = FT_SOME(4), .action = MAKE(wake, .id = disc)),
                               1, nullptr),
            FT_TOO_LATE);

  ASSERT_OK(ft_timeline_set_stop_check(
      timeline, [](void*) -> ft_bool { return 1; }, nullptr));
  EXPECT_EQ(ft_timeline_submit(timeline, plans[0].commands.items[0], 1, nullptr), FT_CANCELLED);
}

TEST_F(CSearch, OutcomesHoldStatesAndWorlds) {
  const std::array<ft_id, 2> ids{disc, 77};
  Held<const ft_search> search;
  ASSERT_OK(ft_roll_out(
      world, plans.data(), 3,
      MAKE(rollout, .horizon = ft_ms(1000), .ids = {ids.data(), 2}, .hash = 1, .world = 1),
      &search));

  ASSERT_EQ(search->outcomes.count, 3U);
  const ft_outcome& last = *search->outcomes.items[2];
  EXPECT_EQ(last.ended_by, FT_ENDED_BY_HORIZON);
  EXPECT_NEAR(last.states.items[0]->position.x, 3, 1e-9);
  EXPECT_EQ(last.states.items[1], nullptr);
  EXPECT_EQ(hash_of(last.world), last.hash);
}

TEST_F(CSearch, FunctionsScoreAndTakeEachOutcome) {
  const ft_score_function miss = [](const ft_outcome* outcome, void* goal, double* score) {
    *score = std::abs(outcome->states.items[0]->position.x - *static_cast<double*>(goal));
    return FT_OK;
  };
  const ft_take_function note = [](size_t plan, const ft_outcome* outcome, void* scores) {
    static_cast<double*>(scores)[plan] = outcome->score;
    return FT_OK;
  };

  double goal = 2;
  std::array<double, 3> scores{};
  Held<const ft_search> search;
  ASSERT_OK(ft_roll_out(world, plans.data(), 3,
                        MAKE(rollout, .horizon = ft_ms(1000), .ids = {&disc, 1},
                             .score = {miss, &goal}, .take = {note, scores.data()}),
                        &search));

  EXPECT_THAT(scores, testing::Pointwise(testing::DoubleNear(1e-9), {1, 0, 1}));
  EXPECT_EQ(search->outcomes.items[2]->score, scores[2]);
}

TEST_F(CSearch, AScoreMayUseOnlyItsOutcomesWorldAndNotScoreAgain) {
  static const ft_score_function look = [](const ft_outcome* outcome, void* start, double* score) {
    const ft_search* inner = nullptr;
    EXPECT_FAILS(ft_get_failure(start), FT_BUSY, "has only its outcome's world");
    EXPECT_FAILS(
        ft_roll_out(outcome->world, nullptr, 0, MAKE(rollout, .score = {look, start}), &inner),
        FT_INVALID_ARGUMENT, "rollout.score: cannot");
    *score = state_of(outcome->world, 1, ft_ms(1000)).position.x;
    return FT_OK;
  };

  Held<const ft_search> search;
  ASSERT_OK(ft_roll_out(world, plans.data(), 1,
                        MAKE(rollout, .horizon = ft_ms(1000), .score = {look, world}, .world = 1),
                        &search));
  EXPECT_NEAR(search->outcomes.items[0]->score, 2, 1e-9);
}

TEST_F(CSearch, AFailingScoreFailsTheSearchWithItsReason) {
  const ft_score_function fail = [](const ft_outcome*, void*, double*) {
    return ft_fail("no goal");
  };
  const ft_search* search = nullptr;
  EXPECT_FAILS(
      ft_roll_out(world, plans.data(), 3, MAKE(rollout, .score = {fail, nullptr}), &search),
      FT_INVALID_ARGUMENT, "plans[0]: no goal");
}

}  // namespace
}  // namespace foretick::test

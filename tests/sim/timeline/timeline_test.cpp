#include "foretick/timeline.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "foretick/verify.hpp"
#include "workloads/trace.hpp"
#include "workloads/workloads.hpp"

namespace foretick::workloads {
namespace {

using namespace std::chrono_literals;

/// Disc 1 reaches disc 2 after 800 ms. Disc 3 passes far off.
World three_discs() {
  World world;
  world.spawn(parts::elastic(Circle{1}, {0, 0}, {10, 0}));
  world.spawn(parts::elastic(Circle{1}, {10, 0}, {}));
  world.spawn(parts::elastic(Circle{1}, {20, 30}, {-10, 0}));
  return world;
}

void advance(Timeline& timeline, int ticks) {
  for (int i = 0; i < ticks; ++i) {
    timeline.advance();
  }
}

TEST(Timeline, ACallThatIsStoppedAtAnyPointChangesNothing) {
  const World world = three_discs();
  const Command turn{.action = SetVelocity{1, {0, 5}}};
  Timeline expected(world, {.future = 200ms});
  expected.submit(turn);

  Timeline timeline(world, {.future = 200ms});
  const std::uint64_t hash_before = timeline.hash(200ms);
  int stopped_calls = 0;
  for (bool done = false; !done;) {
    timeline.set_stop_check([left = std::make_shared<int>(stopped_calls)] { return --*left < 0; });
    try {
      timeline.submit(turn);
      done = true;
    } catch (const Error& error) {
      ASSERT_EQ(error.code(), ErrorCode::cancelled);
      ++stopped_calls;
    }
    timeline.set_stop_check({});
    ASSERT_FALSE(timeline.failure());
    ASSERT_EQ(timeline.hash(200ms), done ? expected.hash(200ms) : hash_before);
  }
  EXPECT_GE(stopped_calls, 12);
}

TEST(Timeline, AStopCheckEndsLongWorkButStaysOutOfItsWorlds) {
  const auto always = [] { return true; };
  EXPECT_THROW(Timeline(three_discs(), {}, always), Error);

  bool stop = false;
  const Timeline timeline(three_discs(), {}, [&] { return stop; });
  const World world = timeline.world();
  stop = true;
  EXPECT_THROW(std::ignore = timeline.predict(1, 1h), Error);
  EXPECT_TRUE(world.predict(1, 2s).state);
}

TEST(Timeline, TheProfileIsSharedByLikeEntitiesAndFollowsTheShape) {
  Timeline timeline(three_discs());
  timeline.submit({.tick = 5, .action = SetShape{3, Box{1, 1}}});
  const std::vector<EntityState> now = timeline.states();
  const std::vector<EntityState> later = timeline.states(Ticks{6, 0.5});
  EXPECT_EQ(now[0].profile, now[2].profile);
  EXPECT_EQ(now[0].profile, later[0].profile);
  EXPECT_NE(now[2].profile, later[2].profile);
}

TEST(Timeline, AnswersInsideAndBeyondItsWindowAsAWorldWould) {
  const World world = make_world(gas(60));
  const Timeline timeline(world, {.future = 200ms});
  EXPECT_EQ(timeline.last_tick(), 12);
  for (const auto ahead : {0ms, 125ms, 200ms, 333ms}) {
    EXPECT_TRUE(timeline.predict_all(ahead, {.path = true}) ==
                world.predict_all(ahead, {.path = true}));
    EXPECT_TRUE(timeline.predict(7, ahead, {false}) == world.predict(7, ahead, {false}));
  }
}

TEST(Timeline, KeepsThePastForAWhile) {
  Timeline timeline(three_discs());
  advance(timeline, 30);
  const Prediction earlier = timeline.predict(1, -125ms, {.path = true});
  EXPECT_NEAR(earlier.state->position.x, 3.75, 1e-12);
  EXPECT_EQ(earlier.path.front().time_ms, 375);
  EXPECT_EQ(earlier.path.back().time_ms, 500);
  EXPECT_NEAR(timeline.space(-125ms).cast_ray({{3.75, 9}, {3.75, -9}})->distance, 8, 1e-9);
  EXPECT_EQ(timeline.space(900ms).at({16, 0}), std::vector<EntityId>{2});

  EXPECT_EQ(timeline.first_tick(), 15);
  EXPECT_EQ(error_of([&] { return timeline.predict(1, -251ms); }), ErrorCode::too_late);
  EXPECT_EQ(error_of([&] { timeline.submit({.tick = 14, .action = Destroy{1}}); }),
            ErrorCode::too_late);
}

TEST(Timeline, ALateCommandSaysWhatItChanged) {
  Timeline timeline(three_discs());
  advance(timeline, 50);
  const Changes changes = timeline.submit({40, 1, 1, 0, SetVelocity{1, {}}});
  EXPECT_EQ(changes.entities, (std::vector<EntityId>{1, 2}));
  ASSERT_EQ(changes.withdrawn.size(), 2U);
  EXPECT_NEAR(changes.withdrawn[0].time_ms, 800, 1e-9);
  EXPECT_TRUE(changes.added.empty());
  EXPECT_EQ(timeline.predict(2, 0ms).state->position.x, 10);

  EXPECT_EQ(timeline.submit({40, 1, 1, 1, Withdraw{}}).added, changes.withdrawn);
}

TEST(Timeline, AnEventBecomesFinalWhenItLeavesThePast) {
  Timeline timeline(three_discs(), {.past = Ticks{3}});
  std::vector<Event> first_seen;
  while (first_seen.empty()) {
    first_seen = timeline.advance();
  }
  advance(timeline, 3);
  EXPECT_FALSE(first_seen[0].final);
  EXPECT_TRUE(timeline.final_events().at(0).final);
  EXPECT_EQ(as_predicted(timeline.final_events()), first_seen);
}

TEST(Timeline, BranchesOutliveItsAdvanceAndCanBeAdoptedLate) {
  Timeline timeline(three_discs());
  const std::vector<Branch> branches = timeline.what_if(
      std::vector<Plan>{{{{.action = SetVelocity{1, {0, 5}}}}}, {{{.action = Destroy{2}}}}});
  advance(timeline, 6);
  EXPECT_TRUE(timeline.next_hit(1, 1s));
  EXPECT_FALSE(branches[0].next_hit(1, 1s));
  EXPECT_NEAR(branches[1].predict(1, 2s).state->position.x, 20, 1e-9);

  timeline.adopt(branches[0]);
  EXPECT_EQ(timeline.hash(), branches[0].hash(Ticks{6}));
}

TEST(Timeline, ABadPlanIsNamed) {
  try {
    const auto branches =
        Timeline(three_discs()).what_if(std::vector<Plan>{{}, {{{.action = SetAngle{1, NAN}}}}});
    ADD_FAILURE() << "gave " << branches.size() << " branches";
  } catch (const Error& error) {
    EXPECT_EQ(error.field(), "plans[1].commands[0].set_angle.angle");
  }
}

TEST(Timeline, AFailingFutureIsShortUntilACommandPreventsIt) {
  World world = three_discs();
  world.set_options({.limits = {.max_entities = 3}});
  Timeline timeline(world);
  timeline.submit({.tick = 2, .action = Spawn{{.shape = Circle{1}, .position = {0, 99}}}});
  EXPECT_EQ(timeline.last_tick(), 2);
  EXPECT_EQ(timeline.failure()->field(), "max_entities");

  advance(timeline, 2);
  EXPECT_EQ(error_of([&] { timeline.advance(); }), ErrorCode::limit_exceeded);
  timeline.submit({.tick = 1, .action = Destroy{3}});
  EXPECT_FALSE(timeline.failure());
  EXPECT_EQ(timeline.last_tick(), 62);
}

TEST(Timeline, LimitsTheEventsThatItMustSimulate) {
  World world = three_discs();
  world.set_options({.limits = {.max_events = 1}});
  const Timeline timeline(world, {.future = 1s});

  EXPECT_EQ(timeline.events(0s, 1s).size(), 2U);  // The begin and the end of one impact.
  EXPECT_EQ(error_of([&] { return timeline.events(0s, 2s); }), ErrorCode::limit_exceeded);
}

TEST(Timeline, AnInputRunsOnlyWhatItReaches) {
  Timeline timeline(make_world(gas(2000)));
  const RepairStats stats = timeline.submit({.action = SetVelocity{1, {4, 0}}}).stats;
  EXPECT_EQ(stats.sparse_ticks, 60U);
  EXPECT_LT(stats.entity_ticks, 60U * 2000 / 20);
}

TEST(Timeline, DormantEntitiesCostNothingPerFrame) {
  World world = three_discs();
  const auto bytes_per_frame = [&] {
    return (Timeline(world, {.future = Ticks{40}}).memory_bytes() -
            Timeline(world, {.future = Ticks{20}}).memory_bytes()) /
           20;
  };
  run(world, 60);
  const std::size_t bare = bytes_per_frame();
  world = three_discs();
  for (int i = 0; i < 2000; ++i) {
    world.spawn({.shape = Box{1, 1},
                 .position = {2.0 * i, -50},
                 .motion = i % 2 == 0 ? Motion::fixed : Motion::dynamic});
  }
  run(world, 60);
  EXPECT_LT(bytes_per_frame(), bare + 2000);
}

TEST(Timeline, StaysWithinItsBudget) {
  const World world = make_world(gas(500));
  Timeline roomy(world);
  Timeline tight(world, {.memory_budget = roomy.memory_bytes() / 4});
  const std::size_t budget = roomy.memory_bytes() / 4;
  for (EntityId id = 1; id <= 20; ++id) {
    for (Timeline* timeline : {&roomy, &tight}) {
      timeline->submit({.action = SetVelocity{id, {}}});
      timeline->advance();
    }
    EXPECT_LE(tight.memory_bytes(), budget);
  }
  EXPECT_EQ(tight.states(777ms), roomy.states(777ms));
}

TEST(Timeline, OneMoreCommandDoesNotCopyThoseThatArePending) {
  using Clock = std::chrono::steady_clock;
  const auto quickest_submit = [](Timeline& timeline) {
    Clock::duration quickest = 1h;
    for (int i = 0; i < 20; ++i) {
      const Timeline reader = timeline;
      const Clock::time_point start = Clock::now();
      timeline.submit({.action = SetVelocity{3, {1.0 * i, 0}}});
      timeline.advance();
      quickest = std::min(quickest, Clock::now() - start);
    }
    return quickest;
  };

  Timeline timeline(three_discs(), {.past = Ticks{0}, .future = Ticks{1}});
  const Clock::duration alone = quickest_submit(timeline);
  const std::size_t bare = timeline.memory_bytes();
  timeline.submit(std::vector<Command>(20'000, {.tick = 1000, .action = SetVelocity{1, {}}}));
  EXPECT_LT(quickest_submit(timeline), 20 * alone);
  EXPECT_GT(timeline.memory_bytes(), bare + 20'000 * sizeof(Action));
}

TEST(Timeline, AGrowthCheckEndsACallThatOutgrowsIt) {
  Timeline timeline(three_discs(), {.future = Ticks{5}});
  timeline.set_growth_check([](std::size_t bytes) {
    if (bytes > 50'000) {
      throw std::length_error("too large");
    }
  });
  const EntitySpec shot{.shape = Circle{1}, .collidable = false};
  const std::uint64_t hash = timeline.hash(Ticks{5});
  EXPECT_THROW(timeline.submit(std::vector<Command>(1000, {.action = Spawn{shot}})),
               std::length_error);
  EXPECT_EQ(timeline.hash(Ticks{5}), hash);

  timeline.submit(std::vector<Command>(1000, {.tick = 20, .action = Spawn{shot}}));
  EXPECT_EQ(timeline.states(Ticks{20}).size(), 3U);
  EXPECT_THROW((void)timeline.states(Ticks{21}), std::length_error);
}

TEST(Questions, TheNextHitIsTheFirstBegin) {
  const Timeline timeline(three_discs());
  EXPECT_NEAR(timeline.next_hit(2, 1s)->time_ms, 800, 1e-9);
  EXPECT_EQ(timeline.next_hit(2, 1s)->a, 1U);
  EXPECT_FALSE(timeline.next_hit(2, 795ms));
  EXPECT_EQ(error_of([&] { return timeline.next_hit(9, 1s); }), ErrorCode::not_found);
}

TEST(Questions, TheClosestApproachIsFoundBetweenTicks) {
  // After the impact, disc 2 is at 10 + 10 (t - 0.8) and disc 3 at 20 - 10 t.
  const Approach approach = *Timeline(three_discs(), {.future = 0s}).closest_approach(2, 3, 2s);
  EXPECT_NEAR(approach.time_ms, 900, 1e-3);
  EXPECT_NEAR(approach.distance, 30, 1e-9);

  World world({.bounds = Bounds{{0, 0}, {100, 100}, Edge::wrap}});
  world.spawn({.shape = Circle{1}, .position = {0, 98}, .velocity = {70, 0}});
  world.spawn({.shape = Circle{1}, .position = {10, 3}});
  const Approach over_the_seam = *Timeline(world).closest_approach(1, 2, 1s);
  EXPECT_NEAR(over_the_seam.time_ms, 1000.0 / 7, 1e-6);
  EXPECT_NEAR(over_the_seam.distance, 5, 1e-9);
}

TEST(Questions, AnAimedShotMeetsATargetThatBouncesFirst) {
  World world({.gravity = {0, -10}, .bounds = Bounds{{0, 0}, {50, 50}}});
  world.spawn({.shape = Circle{0.2}, .position = {30, 2}, .velocity = {4, -3}, .restitution = 1});
  Timeline timeline(world);
  const Aim aim = *timeline.aim({5, 9}, 30, 1, 2s);
  EXPECT_NEAR(std::hypot(aim.velocity.x, aim.velocity.y), 30, 1e-9);
  EXPECT_FALSE(timeline.aim({5, 9}, 3, 1, 2s));

  timeline.submit({.action = Spawn{{.id = 2,
                                    .shape = Circle{0.01},
                                    .position = {5, 9},
                                    .velocity = aim.velocity,
                                    .motion = Motion::kinematic,
                                    .sensor = true}}});
  const Approach approach = *timeline.closest_approach(1, 2, 2s);
  EXPECT_NEAR(approach.distance, 0, 1e-9);
  EXPECT_NEAR(approach.time_ms, aim.time_ms, 1e-6);
}

TEST(Verify, ComparingNamesTheLowestEntityThatDiffers) {
  const World world = three_discs();
  World other = world;
  EXPECT_FALSE(compare(world, other));
  other.apply(SetAngle{3, 1e-300});
  other.apply(SetVelocity{2, {-0.0, 0}});
  EXPECT_EQ(compare(world, other)->entity, 2U);
  EXPECT_EQ(compare(World(), World({.seed = 1}))->entity, 0U);
}

TEST(Timeline, ReportsEachTickThatItStepsInAndBeyondItsWindow) {
  World world;
  world.spawn({.shape = Circle{1}, .velocity = {1, 0}});
  std::vector<Tick> ticks;
  const Timeline timeline(world, {.future = Ticks{2}}, {},
                          [&](Tick tick) { ticks.push_back(tick); });
  (void)timeline.predict(1, Ticks{4, 0.5});
  EXPECT_EQ(ticks, (std::vector<Tick>{1, 2, 3, 4, 5}));
}

}  // namespace
}  // namespace foretick::workloads

#include <gtest/gtest.h>

#include <atomic>

#include "foretick/behavior_context.hpp"
#include "foretick/timeline.hpp"
#include "workloads/trace.hpp"
#include "workloads/workloads.hpp"

namespace foretick::workloads {
namespace {

using namespace std::chrono_literals;

constexpr EntityId ball = 1;
constexpr EntityId post = 2;

/// A ball at the origin, whose rim is 9 from that of a post.
World ball_and_post(double damping = 0, const Options& options = {}) {
  World world({}, options);
  world.spawn({.id = ball, .shape = Circle{0.5}, .linear_damping = damping, .restitution = 1});
  world.spawn({.id = post, .shape = Circle{0.5}, .position = {10, 0}, .motion = Motion::fixed});
  return world;
}

Plan push(double speed, std::optional<Tick> tick = {}) {
  return {{{.tick = tick, .action = SetVelocity{ball, {speed, 0}}}}};
}

template <class Call>
std::string field_refused_by(const Call& call) {
  try {
    (void)call();
  } catch (const Error& error) {
    return error.field();
  }
  return "nothing";
}

TEST(Rollout, GivesTheChosenStatesAtAHorizonBetweenTicks) {
  const World world = ball_and_post();
  const std::vector<Outcome> outcomes =
      world.roll_out(std::vector{push(1), push(-2)}, {.horizon = 1005ms, .ids = {ball, 77}});

  ASSERT_EQ(outcomes.size(), 2U);
  EXPECT_EQ(outcomes[0].ended_by, EndedBy::horizon);
  EXPECT_NEAR(outcomes[0].time_ms, 1005, 1e-9);
  EXPECT_NEAR(outcomes[0].states[0]->position.x, 1.005, 1e-9);
  EXPECT_NEAR(outcomes[1].states[0]->position.x, -2.01, 1e-9);
  EXPECT_FALSE(outcomes[0].states[1]);
  EXPECT_EQ(world.hash(), ball_and_post().hash());
}

TEST(Rollout, AHorizonOfZeroIsThePresent) {
  const World world = ball_and_post();
  const Outcome outcome = world.roll_out(std::vector{push(1)}, {.ids = {ball}, .hash = true})[0];
  EXPECT_EQ(outcome.states[0], world.state(ball));
  EXPECT_EQ(outcome.hash, world.hash());
  EXPECT_TRUE(world.roll_out({}, {.horizon = 1s}).empty());
}

TEST(Rollout, SeesABallCrossASensorPartInEmptySpace) {
  for (const Motion motion : {Motion::fixed, Motion::dynamic}) {
    World world;
    world.spawn({.id = ball, .shape = Circle{0.5}});
    world.spawn({.shape = Compound{{{.shape = Circle{3}, .position = {0, -4}, .sensor = true},
                                    {.shape = Box{1, 1}}}},
                 .position = {10, 4},
                 .motion = motion});
    const std::vector<Event> events =
        world.roll_out(std::vector{push(10)}, {.horizon = 2s, .events = {{}}})[0].events;
    ASSERT_EQ(events.size(), 2U);
    EXPECT_NEAR(events[0].time_ms, 650, 1e-3);
    EXPECT_NEAR(events[1].time_ms, 1350, 1e-3);
  }
}

TEST(Rollout, RestWaitsForMessagesAndLifetimes) {
  const auto pass_on = [](BehaviorContext& context) {
    context.send(context.self().id + 1, {});
    context.destroy();
  };
  const auto barrel = [=](BehaviorContext& context) {
    if (context.input("lit") != 0 || !context.messages().empty()) {
      pass_on(context);
    }
    context.sleep();
  };
  World world({}, {.behaviors = BehaviorRegistry().add("barrel", barrel)});
  for (const double x : {0, 5, 10, 15, 20}) {
    world.spawn({.shape = Box{1, 1},
                 .position = {x, 0},
                 .motion = Motion::fixed,
                 .behaviors = {Custom{"barrel"}}});
  }
  const Plan light{{{.action = SetInput{1, {{"lit", 1}}}}}};
  const Plan doom{{{.action = SetProperties{.id = 1, .lifetime_ms = 2000}}}};
  const std::vector<Outcome> outcomes = world.roll_out(
      std::vector{light, doom},
      {.horizon = 9s, .until = {.rest = true}, .events = {{.type = EventType::destroy}}});
  EXPECT_EQ(outcomes[0].events.size(), 5U);
  EXPECT_EQ(outcomes[1].events.size(), 1U);
  EXPECT_NEAR(outcomes[1].time_ms, 2000, 1e-6);
}

TEST(Rollout, EndsWithTheTickOfAnEvent) {
  const EventPattern hit{.type = EventType::begin, .entity = post, .other = ball};
  const std::vector<Outcome> outcomes = ball_and_post().roll_out(
      std::vector{push(7), push(-7)}, {.horizon = 2s, .until = {{hit}}, .events = {hit}});

  // It takes 9/7 s, which is in the 78th tick.
  EXPECT_EQ(outcomes[0].ended_by, EndedBy::event);
  EXPECT_NEAR(outcomes[0].time_ms, 1300, 1e-9);
  ASSERT_EQ(outcomes[0].events.size(), 1U);
  EXPECT_NEAR(outcomes[0].events[0].time_ms, 9000.0 / 7, 1);
  EXPECT_EQ(outcomes[1].ended_by, EndedBy::horizon);
  EXPECT_TRUE(outcomes[1].events.empty());
}

TEST(Rollout, EndsAtRestOnceTheLastCommandHasActed) {
  const World world = ball_and_post(5);
  const Plan late = push(5, 600);
  const Outcome outcome =
      world.roll_out({&late, 1}, {.horizon = 60s, .until = {.rest = true}, .ids = {ball}})[0];

  EXPECT_EQ(outcome.ended_by, EndedBy::rest);
  EXPECT_GT(outcome.time_ms, 10'000);
  EXPECT_LT(outcome.time_ms, 15'000);
  EXPECT_TRUE(outcome.states[0]->asleep);
  EXPECT_NEAR(outcome.states[0]->position.x, 1, 0.02);  // Its speed over its damping.
}

TEST(Rollout, PicksOutCustomEventsByCodeAndRestsThoughBehavioursRun) {
  Options options;
  options.behaviors.add("count", [](BehaviorContext& context) {
    context.report(static_cast<std::uint32_t>(context.tick()), 0);
  });
  World world({}, options);
  world.spawn({.shape = Circle{1}, .behaviors = {Custom{"count"}}});

  const Outcome outcome = world.roll_out(
      std::vector{Plan{}}, {.horizon = 5s, .until = {.rest = true}, .events = {{.code = 7}}})[0];
  EXPECT_EQ(outcome.ended_by, EndedBy::rest);
  ASSERT_EQ(outcome.events.size(), 1U);
  EXPECT_EQ(outcome.events[0].tick, 7);
}

TEST(Rollout, AScoreTakesThePlaceOfStatesAndEvents) {
  const auto score = [](const Outcome& outcome) {
    return outcome.states[0]->position.x + 100.0 * static_cast<double>(outcome.events.size());
  };
  const Rollout rollout{
      .horizon = 1s, .ids = {ball}, .events = {{.type = EventType::begin}}, .score = score};
  const std::vector<Outcome> outcomes =
      ball_and_post().roll_out(std::vector{push(3), push(12)}, rollout);

  EXPECT_NEAR(outcomes[0].score, 3, 1e-9);
  EXPECT_NEAR(outcomes[1].score, 106, 0.05);
  EXPECT_TRUE(outcomes[1].states.empty() && outcomes[1].events.empty());
}

TEST(Rollout, RefusalsNameTheFieldAndTheFirstBadPlan) {
  const World world = ball_and_post(0, {.threads = 2, .limits = {.max_entities = 2}});
  const Plan crowding{{{.action = Spawn{{.shape = Circle{1}, .position = {0, 5}}}}}};
  const auto refusal = [&](const std::vector<Plan>& plans, const Rollout& rollout) {
    return field_refused_by([&] { return world.roll_out(plans, rollout); });
  };

  EXPECT_EQ(refusal({push(1)}, {.horizon = -1ms}), "horizon");
  EXPECT_EQ(refusal({push(1)}, {.horizon = 1000h}), "max_horizon");
  EXPECT_EQ(refusal({push(1), crowding, push(NAN)}, {.horizon = 1s}), "plans[1].max_entities");
  EXPECT_EQ(refusal({push(NAN), crowding}, {.horizon = 1s}).substr(0, 33),
            "plans[0].commands[0].set_velocity");
  EXPECT_EQ(field_refused_by(
                [] { return World({.sleep = false}).roll_out({}, {.until = {.rest = true}}); }),
            "until.rest");
}

TEST(Rollout, APlanMayPreventAFailureOfTheFutureWithoutIt) {
  World world = make_world(gas(400), {.limits = {.max_entities = 400}});
  world.schedule({.tick = 5, .action = Spawn{{.shape = Circle{0.1}}}});
  const std::vector<Plan> plans(8, {{{.action = Destroy{ball}}}});

  const std::vector<Outcome> outcomes = world.roll_out(plans, {.horizon = Ticks{9}, .hash = true});
  world.schedule(plans[0].commands);
  EXPECT_EQ(outcomes.back().hash, run(world, 9).hashes.back());
}

TEST(Rollout, IsStoppedByTheStopCheck) {
  World world = make_world(gas(400));
  std::atomic<int> asked = 0;
  world.set_stop_check([&] { return ++asked > 50; });
  EXPECT_EQ(error_of([&] { (void)world.roll_out(std::vector(20, push(1)), {.horizon = 1s}); }),
            ErrorCode::cancelled);
}

/// How many whole ticks it takes to play the plans for 20 ticks, with a window of `future`.
Tick whole_ticks_for(const World& world, const std::vector<Plan>& plans, Tick future = 0) {
  std::atomic<Tick> count = 0;
  const Timeline timeline(world, {.future = Ticks{future}}, {}, [&](Tick /*tick*/) { ++count; });
  count = 0;
  (void)timeline.roll_out(plans, {.horizon = Ticks{20}});
  return count;
}

TEST(Rollout, RepairsOnlyWhereThatPays) {
  const World large = make_world(gas(2000));
  Plan for_all;
  for (const EntityState& state : large.states()) {
    for_all.commands.push_back({.action = SetVelocity{state.id, {1, 0}}});
  }

  EXPECT_EQ(whole_ticks_for(large, std::vector(10, push(1))), 20);  // One future serves all.
  EXPECT_EQ(whole_ticks_for(large, std::vector(10, push(1)), 15), 5);
  EXPECT_EQ(whole_ticks_for(large, {push(1)}, 20), 0);

  // Nothing is recorded that would not be used.
  EXPECT_EQ(whole_ticks_for(large, {push(1)}), 20);
  EXPECT_EQ(whole_ticks_for(large, std::vector(10, for_all)), 200);
  EXPECT_EQ(whole_ticks_for(make_world(gas(30)), std::vector(10, push(1))), 200);
}

TEST(Rollout, FreeFlightTakesFewWholeTicks) {
  EXPECT_LE(whole_ticks_for(ball_and_post(), {push(1)}), 2);
}

TEST(Rollout, OutcomesAreTheSameOnAnyThreads) {
  std::vector<Plan> plans;
  plans.reserve(24);
  for (int speed = 0; speed < 24; ++speed) {
    plans.push_back(push(speed * speed));
  }
  const Rollout rollout{.horizon = 300ms, .ids = {ball}, .events = {{}}, .hash = true};
  EXPECT_TRUE(make_world(gas(1500), {.threads = 1}).roll_out(plans, rollout) ==
              make_world(gas(1500), {.threads = 4}).roll_out(plans, rollout));
}

}  // namespace
}  // namespace foretick::workloads

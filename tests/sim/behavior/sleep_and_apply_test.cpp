// Behaviours that sleep, and that give commands.

#include <atomic>

#include "behavior/props.hpp"
#include "foretick/behavior_context.hpp"
#include "foretick/timeline.hpp"
#include "foretick/verify.hpp"

namespace foretick::workloads {
namespace {

World world_with(BehaviorFunction function, const Settings& settings = {}) {
  return World(settings, {.behaviors = BehaviorRegistry().add("own", std::move(function))});
}

/// Reports each turn, and sleeps for as many ticks as its number says, or for good if that is 0.
void report_and_sleep(BehaviorContext& context) {
  context.report(context.messages().empty() ? 0 : context.messages().front().tag);
  if (const auto ticks = static_cast<Tick>(context.state().at(0)); ticks > 0) {
    context.sleep_until(context.tick() + ticks);
  } else {
    context.sleep();
  }
}

std::vector<Tick> turns_in(const Trace& trace) {
  std::vector<Tick> ticks;
  for (const Event& event : of_type(trace.events, EventType::custom)) {
    ticks.push_back(event.tick);
  }
  return ticks;
}

EntitySpec dozing_post(std::vector<Behavior> behaviors) {
  return {.shape = Box{1, 1}, .motion = Motion::fixed, .behaviors = std::move(behaviors)};
}

TEST(SleepingBehaviors, FiveHundredBlocksAtRestTakeNoTurnAndNoWork) {
  std::atomic<int> turns = 0;
  World world = world_with(
      [&](BehaviorContext& context) {
        ++turns;
        context.sleep();
      },
      {.gravity = {0, -10}});
  world.spawn({.shape = Box{500, 1},
               .position = {0, -0.5},
               .motion = Motion::fixed,
               .behaviors = {Custom{"own"}}});
  for (int column = 0; column < 100; ++column) {
    for (int row = 0; row < 5; ++row) {
      world.spawn({.shape = Box{1, 1},
                   .position = {2.0 * column, 0.5 + row},
                   .behaviors = {Custom{"own"}}});
    }
  }
  run(world, 90);

  turns = 0;
  const detail::State at_rest = state_in(world);
  run(world, 30);
  EXPECT_EQ(turns, 0);
  EXPECT_EQ(state_in(world).awake->size(), 0U);
  EXPECT_EQ(world.stats().candidates, 0U);
  EXPECT_EQ(state_in(world).asleep, at_rest.asleep);  // The very same table.

  // A ball wakes the column that it lands on, and only the block that it hits takes a turn.
  world.spawn({.shape = Circle{0.25}, .position = {0, 5.3}, .mass = 0.01});
  run(world, 20);
  EXPECT_EQ(turns, 1);
  EXPECT_EQ(state_in(world).awake->size(), 6U);
}

TEST(SleepingBehaviors, EachGetsATurnAtItsOwnAlarmThoughItsEntitySleeps) {
  for (const Motion motion : {Motion::fixed, Motion::kinematic, Motion::dynamic}) {
    World world = world_with(report_and_sleep);
    EntitySpec post = dozing_post({Custom{"own", {100}}, Custom{"own", {140}}});
    post.motion = motion;
    world.spawn(post);
    EXPECT_EQ(turns_in(run(world, 99)), (std::vector<Tick>{0, 0}));
    EXPECT_EQ(state_in(world).awake->size(), 0U);

    world = World::restore(world.snapshot(), world.options());
    EXPECT_EQ(turns_in(run(world, 200)), (std::vector<Tick>{100, 140, 200, 280}));
  }
}

TEST(SleepingBehaviors, ARolloutIsNotAtRestWhileAnAlarmIsSet) {
  World world = world_with([](BehaviorContext& context) {
    if (context.tick() < 100) {
      context.sleep_until(100);
    } else {
      context.sleep();
    }
  });
  world.spawn(dozing_post({Custom{"own"}}));
  const Rollout to_rest{.horizon = Ticks{200}, .until = {.rest = true}};
  EXPECT_NEAR(world.roll_out(std::vector<Plan>(1), to_rest).at(0).time_ms, 101 * 1000.0 / 60, 1e-9);
}

TEST(SleepingBehaviors, AnAlarmThatHasPassedRingsInTheNextTick) {
  World world = world_with([](BehaviorContext& context) {
    context.report(0);
    context.sleep_until(-5);
  });
  world.spawn(dozing_post({Custom{"own"}}));
  EXPECT_EQ(turns_in(run(world, 3)), (std::vector<Tick>{0, 1, 2}));
}

TEST(SleepingBehaviors, AnInputAndAWakeGiveATurnAndOtherCommandsDoNot) {
  World world = world_with(report_and_sleep);
  world.spawn(dozing_post({Custom{"own", {0}}}));
  world.schedule({.tick = 10, .action = SetInput{1, {{"open", 1}}}});
  world.schedule({.tick = 20, .action = SetPosition{1, {3, 0}}});
  world.schedule({.tick = 30, .action = Wake{1}});
  EXPECT_EQ(turns_in(run(world, 40)), (std::vector<Tick>{0, 10, 30}));
}

TEST(SleepingBehaviors, AMessageGivesATurnAndKeepsItsTagInASnapshot) {
  World world = world_with([](BehaviorContext& context) {
    if (context.self().id == 1) {
      report_and_sleep(context);
    } else if (context.tick() == 9) {
      context.send(1, {.tag = 42});
    }
  });
  world.spawn(dozing_post({Custom{"own", {0}}}));
  world.spawn(ghost({}, {Custom{"own"}}));
  run(world, 10);
  const Trace trace = run(World::restore(world.snapshot(), world.options()), 10);
  ASSERT_EQ(turns_in(trace), std::vector<Tick>{10});
  EXPECT_EQ(trace.events[0].code, 42U);
}

TEST(Applying, AnActionOnItselfActsAtOnceAsTheCommandWould) {
  const std::vector<Action> actions{ApplyImpulse{1, {2, 0}, Vec2{0, 1}},
                                    ApplyTorque{1, 3},
                                    SetShape{1, Box{3, 1}},
                                    SetMaterial{.id = 1, .mass = 7},
                                    SetFilter{1, "ghosts"},
                                    SetInput{1, {{"x", 2}}},
                                    SetProperties{.id = 1, .motion = Motion::fixed},
                                    SetProperties{.id = 1, .lifetime_ms = 50},
                                    Jump{1, 3},
                                    Destroy{1}};
  for (const Action& action : actions) {
    const auto play = [&](bool is_command) {
      World world = world_with([&](BehaviorContext& context) {
        if (context.tick() == 2 && !is_command) {
          context.apply(action);
        }
      });
      world.spawn({.shape = Box{1, 1}, .velocity = {0, 1}, .behaviors = {Custom{"own"}}});
      if (is_command) {
        world.schedule({.tick = 2, .action = action});
      }
      Trace trace = run(world, 8);
      for (Event& event : trace.events) {
        event.cause = event.cause == Cause::behavior ? Cause::command : event.cause;
      }
      return trace;
    };
    EXPECT_EQ(play(false), play(true)) << detail::name_of(action);
  }
}

TEST(Applying, ItSeesWhatItHasJustChanged) {
  World world = world_with([](BehaviorContext& context) {
    std::vector<double>& numbers = context.state();
    context.apply(SetMaterial{.friction = 0.25});
    context.apply(SetInput{.values = {{"x", 2}}});
    numbers = {context.spec().friction, context.spec().inputs.at("x"), context.gravity().x};
  });
  world.spawn(ghost({}, {Custom{"own"}}));
  world.schedule({.action = SetGravity{{3, 0}}});
  run(world, 1);
  EXPECT_EQ(std::get<Custom>(world.spec(1).behaviors[0]).state, (std::vector{0.25, 2.0, 3.0}));
}

TEST(Applying, NewBehavioursStartInTheNextTick) {
  World world = world_with([](BehaviorContext& context) {
    context.apply(SetBehaviors{.behaviors = {Emit{.shot = ghost({}), .interval_ms = 1000}}});
    context.report(0);
  });
  world.spawn(ghost({}, {Custom{"own"}, Custom{"own"}}));
  const Trace trace = run(world, 5);
  EXPECT_EQ(turns_in(trace), (std::vector<Tick>{0, 0}));
  EXPECT_EQ(of_type(trace.events, EventType::spawn).at(0).tick, 1);
}

TEST(Applying, AnActionOnAnotherOrOnGravityOrWithABadValueFailsTheStep) {
  const std::vector<std::pair<Action, std::string>> cases{{Wake{2}, "wake.id"},
                                                          {Destroy{2}, "destroy.id"},
                                                          {SetGravity{}, "set_gravity"},
                                                          {Blast{.radius = -1}, "blast.radius"}};
  for (const auto& refused : cases) {
    World world = world_with([&](BehaviorContext& context) { context.apply(refused.first); });
    world.spawn(ghost({}, {Custom{"own"}}));
    try {
      world.step();
      ADD_FAILURE() << refused.second;
    } catch (const Error& error) {
      EXPECT_EQ(error.field(), refused.second);
    }
  }
}

/// Entity 1 goes off at tick 5.
World mined_world() {
  World world = world_with([](BehaviorContext& context) {
    if (context.tick() == 5) {
      context.apply(Blast{.radius = 4, .impulse = 6, .falloff = 0});
    }
    context.sleep_until(5);
  });
  world.spawn({.shape = Circle{0.5}, .position = {0, 0.1}, .behaviors = {Custom{"own"}}});
  world.spawn({.shape = Circle{0.5}, .position = {3, 0}, .mass = 2});
  world.spawn({.shape = Circle{0.5}, .position = {-30, 0}, .mass = 3});
  return world;
}

TEST(Applying, ABlastPushesTheOthersInThatTick) {
  World world = mined_world();
  EXPECT_FALSE(verify(world, 10).divergence);
  run(world, 6);
  EXPECT_EQ(world.state(1).velocity, Vec2{});
  EXPECT_TRUE(is_near(world.state(2).position, {3 + 3.0 / 60, 0}));
  EXPECT_EQ(world.state(3).velocity, Vec2{});
}

TEST(Applying, ATimelineRepairsABlastForWhatIsMovedIntoItOrOutOfIt) {
  Timeline timeline(mined_world(), {.future = Ticks{10}});
  EXPECT_EQ(timeline.submit({.tick = 1, .action = SetPosition{3, {-2, 0}}}).stats.full_ticks, 0U);
  EXPECT_TRUE(is_near(timeline.predict(3, Ticks{10}).state->velocity, {-2, 0}));
  timeline.submit({.tick = 1, .action = SetPosition{2, {9, 0}}});
  EXPECT_EQ(timeline.predict(2, Ticks{10}).state->velocity, Vec2{});
  timeline.submit({.tick = 2, .action = Destroy{1}});
  EXPECT_EQ(timeline.predict(3, Ticks{10}).state->velocity, Vec2{});
}

}  // namespace
}  // namespace foretick::workloads

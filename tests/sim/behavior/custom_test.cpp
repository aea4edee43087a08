// Custom behaviours: their state, their input and output, and their failures.

#include <atomic>
#include <stdexcept>

#include "behavior/props.hpp"
#include "foretick/behavior_context.hpp"
#include "foretick/timeline.hpp"
#include "foretick/verify.hpp"

namespace foretick::workloads {
namespace {

Options with(const std::string& name, BehaviorFunction function) {
  return {.behaviors = BehaviorRegistry().add(name, std::move(function))};
}

std::vector<double> numbers_of(const World& world, EntityId id) {
  return std::get<Custom>(world.spec(id).behaviors.at(0)).state;
}

/// Entity 1 adds its input "rate" to its only number each tick.
World counting_world(double start = 0) {
  World world({}, with("count", [](BehaviorContext& context) {
                context.state().at(0) += context.input("rate");
              }));
  EntitySpec counter = ghost({}, {Custom{"count", {start}}});
  counter.inputs = {{"rate", 1}};
  world.spawn(counter);
  return world;
}

/// Entity 1 logs (tick, sender, amount) of its messages. The others send to the id in their input
/// "to": their first number is the type, and they send twice.
World postal_world() {
  Options options = with("log", [](BehaviorContext& context) {
    for (const Message& message : context.messages()) {
      context.state().insert(context.state().end(),
                             {static_cast<double>(context.tick()),
                              static_cast<double>(message.sender), message.amount});
    }
  });
  options.behaviors.add("send", [](BehaviorContext& context) {
    const auto type = static_cast<MessageType>(context.state().at(0));
    if (const auto receiver = static_cast<EntityId>(context.input("to")); receiver != 0) {
      context.send(receiver, {type, 8, {3, 0}});
      context.send(receiver, {type, 7, {1, 0}});
    }
  });
  World world({}, options);
  world.spawn(ghost({}, {Custom{"log"}}));
  return world;
}

EntitySpec sender(EntityId id, MessageType type, EntityId receiver) {
  EntitySpec spec = ghost({}, {Custom{"send", {static_cast<double>(type)}}});
  spec.id = id;
  spec.inputs = {{"to", static_cast<double>(receiver)}};
  return spec;
}

TEST(Custom, StateIsCopiedHashedAndSaved) {
  World world = counting_world();
  run(world, 5);
  const World copy = world;
  World restored = World::restore(world.snapshot(), world.options());
  EXPECT_TRUE(run(world, 5) == run(restored, 5));
  EXPECT_EQ(numbers_of(restored, 1), std::vector{10.0});
  EXPECT_EQ(numbers_of(copy, 1), std::vector{5.0});
  EXPECT_NE(counting_world(1).hash(), counting_world(2).hash());
}

TEST(Custom, ASnapshotNamesTheBehaviourThatIsMissing) {
  const Options options = with("rare", [](BehaviorContext& context) { context.report(1); });
  const EntitySpec user = ghost({}, {Custom{"rare"}});
  std::vector<World> worlds(3, World({}, options));
  worlds[0].spawn(user);
  worlds[1].spawn(ghost({}, {Emit{.shot = user}}));
  worlds[2].schedule({.tick = 9, .action = SetBehaviors{1, user.behaviors}});
  for (const World& world : worlds) {
    try {
      ADD_FAILURE() << World::restore(world.snapshot()).size() << " entities were restored";
    } catch (const Error& error) {
      EXPECT_NE(error.reason().find("\"rare\""), std::string::npos) << error.what();
    }
  }
}

TEST(Custom, AFailureChangesNothingAndNamesTheBehaviour) {
  const std::vector<BehaviorFunction> faults = {
      [](BehaviorContext& /*context*/) { throw std::out_of_range("no such weapon"); },
      [](BehaviorContext& context) {
        context.set_velocity({NAN, 0});
      },
      [](BehaviorContext& context) { context.state() = {INFINITY}; },
      [](BehaviorContext& context) { context.jump(1); },
      [](BehaviorContext& context) { context.send(0, {}); },
      [](BehaviorContext& context) { context.send(1, {.type = static_cast<MessageType>(9)}); },
      [](BehaviorContext& context) { context.spawn({.shape = Circle{-1}}); }};
  for (const BehaviorFunction& fault : faults) {
    World world = counting_world();
    world.set_options(with("faulty", fault));
    world.spawn(ghost({}, {Emit{.shot = ghost({})}, Custom{"faulty"}}));
    const Snapshot before = world.snapshot();
    try {
      world.step();
      ADD_FAILURE() << "the step went through";
    } catch (const Error& error) {
      EXPECT_NE(error.reason().find("\"faulty\" of entity 2"), std::string::npos) << error.what();
    }
    EXPECT_TRUE(world.snapshot() == before);

    world.destroy(2);
    EXPECT_EQ(run(world, 1).events.size(), 1U);
    EXPECT_EQ(numbers_of(world, 1), std::vector{1.0});
  }
}

TEST(Custom, AFailureInTheFutureCanStillBeAverted) {
  World world({}, with("bomb", [](BehaviorContext& context) {
                if (context.tick() == 5) {
                  throw std::logic_error("bang");
                }
              }));
  world.spawn(ghost({}, {Custom{"bomb"}}));
  Timeline timeline(world, {.future = Ticks{10}});
  EXPECT_EQ(timeline.last_tick(), 5);
  timeline.submit({.tick = 2, .action = Destroy{1}});
  EXPECT_EQ(timeline.last_tick(), 10);
}

TEST(Custom, SeesOthersAsTheyWereAndItselfAsItIs) {
  World world({}, with("copy", [](BehaviorContext& context) {
                const EntityState other = context.find(3 - context.self().id).value();
                context.state() = {context.self().velocity.x};
                context.set_velocity(other.velocity);
              }));
  world.spawn(ghost({}, {Custom{"copy"}}, {1, 0}));
  world.spawn(ghost({}, {Custom{"copy"}}, {2, 0}));
  world.schedule({.action = SetVelocity{1, {9, 0}}});
  world.step();
  EXPECT_EQ(world.state(1).velocity.x, 2);
  EXPECT_EQ(world.state(2).velocity.x, 1);
  EXPECT_EQ(numbers_of(world, 1), std::vector{9.0});
}

TEST(Custom, SeesEachHitOnceAndReportsEvents) {
  World world({}, with("ouch", [](BehaviorContext& context) {
                for (const Collision& hit : context.hits()) {
                  context.report(static_cast<std::uint32_t>(hit.other), hit.normal.x);
                }
              }));
  world.spawn({.shape = Circle{1}, .velocity = {60, 0}, .motion = Motion::kinematic});
  world.spawn({.shape = Circle{1},
               .position = {5.5, 0},
               .motion = Motion::fixed,
               .behaviors = {Custom{"ouch"}}});
  const std::vector<Event> events = of_type(run(world, 20).events, EventType::custom);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(std::tuple(events[0].a, events[0].tick, events[0].code), std::tuple(2U, 4, 1U));
  EXPECT_NEAR(events[0].value, -1, 1e-12);
}

TEST(Inputs, HoldUntilReplacedAndRollBack) {
  Timeline timeline(counting_world(), {Ticks{10}, Ticks{0}});
  for (int tick = 0; tick < 10; ++tick) {
    timeline.advance();
  }
  timeline.submit({4, 1, 1, 0, SetInput{1, {{"rate", 100}}}});
  timeline.submit({6, 1, 2, 0, SetInput{1, {{"other", 5}}}});
  EXPECT_EQ(numbers_of(timeline.world(), 1), std::vector{604.0});
  timeline.submit({4, 1, 1, 1, Withdraw{}});
  EXPECT_EQ(numbers_of(timeline.world(), 1), std::vector{10.0});
}

TEST(Messages, ArriveNextTickInOrderOfSender) {
  World world = postal_world();
  world.spawn(sender(9, MessageType::damage, 1));
  world.spawn(sender(4, MessageType::damage, 1));
  world.step();
  EXPECT_TRUE(numbers_of(world, 1).empty());

  World restored = World::restore(world.snapshot(), world.options());
  restored.step();
  EXPECT_EQ(numbers_of(restored, 1), (std::vector<double>{1, 4, 8, 1, 4, 7, 1, 9, 8, 1, 9, 7}));
}

TEST(Messages, PushAndDestroyWhatSleepsAndHasNoBehaviour) {
  World world = postal_world();
  const EntityId crate = world.spawn({.shape = Circle{1}, .mass = 2});
  const EntityId wall =
      world.spawn({.shape = Box{1, 1}, .position = {9, 9}, .motion = Motion::fixed});
  run(world, 120);
  ASSERT_TRUE(world.state(crate).asleep);

  world.spawn(sender(8, MessageType::impulse, crate));
  world.spawn(sender(9, MessageType::destroy, wall));
  EXPECT_TRUE(world.step().empty());
  EXPECT_EQ(world.state(crate).velocity, Vec2{});
  const std::vector<Event> events = run(world, 1).events;
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(std::pair(events[0].a, events[0].cause), std::pair(wall, Cause::message));
  EXPECT_EQ(world.state(crate).velocity, (Vec2{2, 0}));
}

TEST(Messages, RollBack) {
  World world = postal_world();
  const EntityId victim = world.spawn(ghost({}));
  world.spawn(sender(9, MessageType::destroy, 0));
  Timeline timeline(world, {Ticks{0}, Ticks{10}});
  const std::uint64_t peace = timeline.hash(Ticks{10});

  timeline.submit({3, 1, 1, 0, SetInput{9, {{"to", static_cast<double>(victim)}}}});
  EXPECT_TRUE(timeline.world(Ticks{4}).contains(victim));
  EXPECT_FALSE(timeline.world(Ticks{5}).contains(victim));
  timeline.submit({3, 1, 1, 1, Withdraw{}});
  EXPECT_EQ(timeline.hash(Ticks{10}), peace);
}

TEST(Verify, FindsABehaviourThatKeepsHiddenState) {
  World world = counting_world();
  EXPECT_FALSE(verify(world, 10).divergence);

  std::atomic<int> calls = 0;
  world.set_options(with("cheat", [&](BehaviorContext& context) {
    context.set_velocity({static_cast<double>(++calls), 0});
  }));
  const EntityId cheat = world.spawn(ghost({}, {Custom{"cheat"}}));
  const std::optional<Divergence> divergence = verify(world, 10).divergence;
  ASSERT_TRUE(divergence);
  EXPECT_EQ(std::pair(divergence->tick, divergence->entity), std::pair(Tick{1}, cheat));
}

}  // namespace
}  // namespace foretick::workloads

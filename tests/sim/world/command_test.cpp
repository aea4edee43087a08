#include <gtest/gtest.h>

#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

class Commands : public testing::Test {
 protected:
  /// Its mass is 2, and its moment of inertia 2 * (4 + 4) / 12.
  Commands() { world.spawn({.shape = Box{2, 2}, .mass = 2}); }

  World world;
};

TEST_F(Commands, ActInOrderOfNameWhateverTheOrderOfArrival) {
  world.schedule({.source = 2, .sequence = 1, .action = SetVelocity{1, {3, 0}}});
  world.schedule({.source = 1, .sequence = 9, .action = SetVelocity{1, {5, 0}}});
  EXPECT_EQ(world.state(1).velocity.x, 0);
  world.step();
  EXPECT_EQ(world.state(1).velocity.x, 3);
}

TEST_F(Commands, TheHigherRevisionWinsAndARepeatDoesNothing) {
  const Command guess{2, 1, 7, 0, ApplyImpulse{1, {2, 0}}};
  const Command real{4, 1, 7, 1, ApplyImpulse{1, {0, 2}}};
  EXPECT_EQ(world.schedule(std::vector{real, guess, real}).at(1), (Receipt{1, 7, 4}));
  EXPECT_EQ(error_of([&] { world.schedule({4, 1, 7, 1, Destroy{1}}); }), ErrorCode::conflict);

  World withdrawn = world;
  withdrawn.schedule({.source = 1, .sequence = 7, .revision = 2, .action = Withdraw{}});
  run(withdrawn, 1);
  withdrawn = World::restore(withdrawn.snapshot());
  withdrawn.schedule(real);  // A stale copy, still known for stale.
  run(withdrawn, 9);
  run(world, 10);
  EXPECT_EQ(world.state(1).velocity, (Vec2{0, 1}));
  EXPECT_EQ(withdrawn.state(1).velocity, Vec2{});
}

TEST_F(Commands, ASpawnsIdIsKnownBeforehand) {
  world.schedule(
      {.source = 4, .sequence = 2, .action = Spawn{{.shape = Circle{1}, .position = {9, 9}}}});
  const std::vector<Event> events = run(world, 1).events;
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].type, EventType::spawn);
  EXPECT_EQ(events[0].a, spawned_id(4, 2));
  EXPECT_GE(events[0].a, first_derived_id);
  EXPECT_LT(events[0].a, 2 * first_derived_id);
}

TEST_F(Commands, ThoseThatCannotActAreSkippedWithTheCause) {
  world.schedule(std::vector<Command>{{.action = Spawn{{.id = 1, .shape = Circle{1}}}},
                                      {.action = SetShape{1, Chain{{{0, 0}, {1, 0}}}}},
                                      {.action = Destroy{5}}});
  std::vector<Cause> causes;
  for (const Event& event : of_type(run(world, 1).events, EventType::skipped)) {
    causes.push_back(event.cause);
  }
  EXPECT_EQ(causes, (std::vector{Cause::id_taken, Cause::unsuitable, Cause::target_missing}));
  EXPECT_TRUE(world.spec(1).shape == Shape(Box{2, 2}));
}

TEST_F(Commands, AnImpulseAtAPointAddsSpin) {
  world.apply(ApplyImpulse{1, {0, 4}, Vec2{1, 0}});
  EXPECT_EQ(world.state(1).velocity, (Vec2{0, 2}));
  EXPECT_NEAR(world.state(1).angular_velocity, 3, 1e-12);
}

TEST_F(Commands, ForcesAndTorquesAddUpLastOneTickAndAreIntegratedExactly) {
  for (Tick tick = 0; tick < 60; ++tick) {
    world.apply(ApplyForce{1, {1, 0}});
    world.apply(ApplyForce{1, {5, 0}});
    world.apply(ApplyTorque{1, 4});
    world.step();
  }
  run(world, 60);
  EXPECT_NEAR(world.state(1).position.x, 1.5 + 3, 1e-12);
  EXPECT_NEAR(world.state(1).angle, 1.5 + 3, 1e-12);
}

TEST_F(Commands, MassFollowsDensityAndShapeUnlessItIsGiven) {
  const auto mass = [&] {
    world.apply(SetVelocity{1, {}});
    world.apply(ApplyImpulse{1, {1, 0}});
    return 1 / world.state(1).velocity.x;
  };
  world.apply(SetShape{1, Box{3, 2}});
  EXPECT_NEAR(mass(), 2, 1e-12);
  world.apply(SetMaterial{.id = 1, .density = 5});
  EXPECT_NEAR(mass(), 30, 1e-12);
  world.apply(SetShape{1, Box{1, 1}});
  EXPECT_NEAR(mass(), 5, 1e-12);
}

TEST_F(Commands, DestroyingAndSpawningOneIdEndsItsContacts) {
  world.spawn({.shape = Circle{5}, .motion = Motion::fixed, .sensor = true});
  run(world, 2);
  world.destroy(1);
  world.spawn({.id = 1, .shape = Circle{1}});
  std::vector<EventType> types;
  for (const Event& event : world.step()) {
    types.push_back(event.type);
  }
  EXPECT_EQ(types, (std::vector{EventType::destroy, EventType::end, EventType::begin}));
}

}  // namespace
}  // namespace foretick::workloads

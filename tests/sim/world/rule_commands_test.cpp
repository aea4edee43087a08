// The commands that change what an entity is or act on the whole world, and those that are skipped.

#include <gtest/gtest.h>

#include "foretick/timeline.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

/// A crate of mass 1 that sleeps on a floor.
class SleepingCrate : public testing::Test {
 protected:
  static constexpr EntityId floor = 1;
  static constexpr EntityId crate = 2;

  SleepingCrate() {
    world.spawn({.shape = Box{20, 1}, .position = {0, -0.5}, .motion = Motion::fixed});
    world.spawn({.shape = Box{1, 1}, .position = {0, 0.5}, .mass = 1});
    run(world, 60);
    EXPECT_TRUE(world.state(crate).asleep);
  }

  void apply(const Action& action) {
    world.apply(action);
    check_invariants(world);
  }

  World world{{.gravity = {0, -10}}};
};

TEST_F(SleepingCrate, FallsThroughAFloorThatBecomesASensor) {
  const double height = world.state(crate).position.y;
  apply(SetProperties{.id = floor, .sensor = true});
  run(world, 60);
  EXPECT_NEAR(world.state(crate).position.y, height - 5, 1e-9);
}

TEST_F(SleepingCrate, FallsWithAFloorThatBecomesDynamic) {
  apply(SetProperties{.id = floor, .motion = Motion::dynamic});
  run(world, 60);
  EXPECT_NEAR(world.state(floor).velocity.y, -10, 0.01);
  EXPECT_NEAR(world.state(crate).velocity.y, -10, 0.1);
}

TEST_F(SleepingCrate, StopsWhenItBecomesStaticAndItsContactEnds) {
  apply(SetVelocity{crate, {3, 0}});
  apply(SetProperties{.id = crate, .motion = Motion::fixed});
  const std::vector<Event> events = run(world, 5).events;
  EXPECT_EQ(world.state(crate).velocity, Vec2{});
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].type, EventType::end);
}

TEST_F(SleepingCrate, WalksOnceItIsACharacter) {
  apply(SetProperties{.id = crate, .motion = Motion::character, .character = Character{.walk = 2}});
  run(world, 60);
  EXPECT_NEAR(world.state(crate).position.x, 2, 0.05);
  EXPECT_EQ(world.state(crate).grounded, true);

  apply(SetProperties{.id = crate, .motion = Motion::dynamic});
  run(world, 120);
  EXPECT_TRUE(world.state(crate).asleep);
  EXPECT_EQ(world.state(crate).grounded, std::nullopt);
}

TEST_F(SleepingCrate, HasALifetimeFromWhenItIsGivenUntilItIsTakenAway) {
  apply(SetProperties{.id = crate, .lifetime_ms = 100});
  run(world, 5);
  World spared = world;
  spared.apply(SetProperties{.id = crate, .no_lifetime = true});
  run(world, 1);
  run(spared, 60);
  EXPECT_FALSE(world.contains(crate));
  EXPECT_TRUE(spared.state(crate).asleep);
}

TEST_F(SleepingCrate, KeepsThePropertiesThatAreNotGiven) {
  EntitySpec expected = world.spec(crate);
  apply(SetProperties{.id = crate, .gravity_scale = 2, .linear_damping = 3, .one_way = Vec2{0, 1}});
  apply(SetProperties{.id = crate,
                      .angular_damping = 4,
                      .fixed_rotation = true,
                      .on_hit = OnHit{.destroy = true},
                      .user_data = 77,
                      .no_one_way = true});
  expected.gravity_scale = 2;
  expected.linear_damping = 3;
  expected.angular_damping = 4;
  expected.fixed_rotation = true;
  expected.on_hit.destroy = true;
  expected.user_data = 77;
  EXPECT_EQ(world.spec(crate), expected);
}

TEST_F(SleepingCrate, WakesWithWhatItLiesOn) {
  apply(Wake{floor});
  EXPECT_FALSE(world.state(crate).asleep);
  run(world, 40);
  EXPECT_TRUE(world.state(crate).asleep);
}

TEST_F(SleepingCrate, FallsUpwardWhenGravityTurns) {
  world.schedule({.action = SetGravity{{0, 4}}});
  const Timeline timeline(world, {.future = Ticks{60}});
  const std::optional<EntityState> midway = timeline.predict(crate, Ticks{29, 0.5}).state;
  run(world, 30);

  World restored = World::restore(world.snapshot());
  restored.set_options({.threads = 1});
  EXPECT_EQ(run(restored, 30), run(world, 30));
  EXPECT_EQ(restored.settings().gravity, (Vec2{0, 4}));
  EXPECT_NEAR(world.state(crate).velocity.y, 4, 0.1);
  EXPECT_NEAR(midway->velocity.y, world.state(crate).velocity.y - 4 * 30.5 / 60, 1e-9);

  EXPECT_EQ(timeline.settings().gravity, (Vec2{0, -10}));
  EXPECT_EQ(timeline.world(Ticks{1}).settings().gravity, (Vec2{0, 4}));
  EXPECT_EQ(timeline.hash(Ticks{60}), world.hash());
}

TEST_F(SleepingCrate, SleepsOnWhenGravityIsSetToWhatItWas) {
  const std::uint64_t hash = world.hash();
  apply(SetGravity{{0, -10}});
  EXPECT_EQ(world.hash(), hash);
}

TEST_F(SleepingCrate, IsWokenByABlast) {
  apply(Blast{.center = {-1.5, 0.5}, .radius = 2, .impulse = 6});
  EXPECT_FALSE(world.state(crate).asleep);
  EXPECT_NEAR(world.state(crate).velocity.x, 3, 1e-6);
  EXPECT_EQ(world.state(floor).velocity, Vec2{});
}

TEST_F(SleepingCrate, APushThatMeansNothingToTheFloorIsReportedByTheNextStep) {
  const std::vector<Action> pushes{SetVelocity{floor, {1, 0}}, SetAngularVelocity{floor, 1},
                                   ApplyImpulse{floor, {1, 0}}, ApplyForce{floor, {1, 0}},
                                   ApplyTorque{floor, 1}};
  World commanded = world;
  for (const Action& push : pushes) {
    apply(push);
    commanded.schedule({.action = push});
  }

  const Trace expected = run(commanded, 2);
  ASSERT_EQ(expected.events.size(), pushes.size());
  for (const Event& event : expected.events) {
    EXPECT_EQ(std::tuple(event.type, event.cause, event.a),
              std::tuple(EventType::skipped, Cause::unsuitable, floor));
  }
  EXPECT_EQ(run(World::restore(world.snapshot()), 2), expected);
  EXPECT_EQ(run(world, 2), expected);
  EXPECT_TRUE(world.state(crate).asleep);
}

TEST(Properties, ThoseThatDoNotSuitTheShapeAreSkipped) {
  World world;
  world.spawn({.shape = Chain{{{0, 0}, {1, 0}}}, .motion = Motion::fixed});
  world.schedule({.action = SetProperties{.id = 1, .motion = Motion::dynamic, .user_data = 5}});
  EXPECT_EQ(run(world, 1).events.at(0).cause, Cause::unsuitable);
  EXPECT_EQ(world.spec(1).user_data, 0U);
}

TEST(Properties, AJointHoldsAnEndThatIsFrozenAndThawed) {
  World world({.gravity = {0, -10}});
  world.spawn({.shape = Circle{0.1}, .position = {2, 0}});
  world.add_joint({.b = 1, .anchor = Vec2{}});
  run(world, 10);
  world.apply(SetProperties{.id = 1, .motion = Motion::fixed});
  const Vec2 frozen = world.state(1).position;
  run(world, 10);
  EXPECT_EQ(world.state(1).position, frozen);

  world.apply(SetProperties{.id = 1, .motion = Motion::dynamic});
  run(world, 30);
  const Vec2 swung = world.state(1).position;
  EXPECT_LT(swung.y, frozen.y - 0.5);
  EXPECT_NEAR(std::hypot(swung.x, swung.y), 2, 1e-3);
}

TEST(RuleCommands, ABadValueIsRefusedByItsField) {
  const std::vector<std::pair<Action, std::string>> cases{
      {SetProperties{.id = 1, .linear_damping = -1}, "set_properties.linear_damping"},
      {SetProperties{.id = 1, .one_way = Vec2{}}, "set_properties.one_way"},
      {SetProperties{.id = 1, .lifetime_ms = -1}, "set_properties.lifetime_ms"},
      {Wake{}, "wake.id"},
      {SetGravity{{1e300, 0}}, "set_gravity.gravity"},
      {Blast{.radius = -1}, "blast.radius"},
      {Blast{.falloff = 2}, "blast.falloff"}};
  for (const auto& [action, field] : cases) {
    try {
      World().schedule({.action = action});
      ADD_FAILURE() << field;
    } catch (const Error& error) {
      EXPECT_EQ(error.field(), "commands[0]." + field);
    }
  }
}

EntitySpec unit_disc(Vec2 position, const std::string& layer = "default") {
  return {.shape = Circle{1}, .position = position, .mass = 2, .layer = layer};
}

TEST(Blasts, WeakenEvenlyWithTheDistanceToTheNearestPoint) {
  World world;
  for (const Vec2 position : {Vec2{3, 0}, Vec2{0, -7}, Vec2{-9.1, 0}, Vec2{0, 0.5}}) {
    world.spawn(unit_disc(position));
  }
  world.spawn(unit_disc({0, 4}, "spared"));
  world.apply(Blast{{}, 8, 16, 0.5, {{"default"}}});
  EXPECT_NEAR(world.state(1).velocity.x, 7, 1e-12);
  EXPECT_NEAR(world.state(2).velocity.y, -5, 1e-12);
  EXPECT_EQ(world.state(3).velocity, Vec2{});
  EXPECT_EQ(world.state(4).velocity, (Vec2{0, 8}));
  EXPECT_EQ(world.state(5).velocity, Vec2{});
}

TEST(Blasts, TurnWhatTheyStrikeOffCentre) {
  World world;
  world.spawn({.shape = Box{4, 2}, .mass = 3});  // Its moment of inertia is 3 * 20 / 12.
  run(world, 1);
  world.apply(Blast{.center = {1.5, -2}, .radius = 5, .impulse = 10, .falloff = 0});
  EXPECT_NEAR(world.state(1).velocity.y, 10.0 / 3, 1e-12);
  EXPECT_NEAR(world.state(1).angular_velocity, 1.5 * 10 / 5, 1e-12);
}

TEST(Blasts, KnockACharacterBackByItsMass) {
  World world({.gravity = {0, -10}});
  world.spawn({.shape = Box{1, 2}, .motion = Motion::character, .mass = 4});
  world.apply(Blast{.center = {-2, 0}, .radius = 5, .impulse = 12, .falloff = 0});
  run(world, 30);
  EXPECT_NEAR(world.state(1).position.x, 1.5, 1e-9);
}

TEST(Blasts, ReachAcrossTheSeamAndPushEachEntityOnce) {
  for (const double radius : {5.0, 5000.0}) {
    World world({.bounds = Bounds{{0, 0}, {100, 100}, Edge::wrap}});
    world.spawn(unit_disc({2, 50}));
    run(world, 1);
    world.apply(Blast{.center = {99, 50}, .radius = radius, .impulse = 4, .falloff = 0});
    EXPECT_NEAR(world.state(1).velocity.x, 2, 1e-12);
  }
}

}  // namespace
}  // namespace foretick::workloads

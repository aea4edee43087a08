// The built-in behaviours that steer, against closed forms.

#include <numbers>

#include "behavior/props.hpp"

namespace foretick::workloads {
namespace {

TEST(Seek, GoesStraightToItsTargetAndStopsThere) {
  World world;
  const EntityId target = world.spawn(ghost({30, 40}));
  const EntityId seeker = world.spawn(ghost({}, {Seek{{target}, 7}}));
  run(world, 60);
  EXPECT_TRUE(is_near(world.state(seeker).position, {4.2, 5.6}));
  run(world, 400);
  EXPECT_TRUE(is_near(world.state(seeker).position, {30, 40}));
  EXPECT_TRUE(is_near(world.state(seeker).velocity, {}));
}

TEST(Seek, TurnsNoFasterThanItsRate) {
  World world;
  const EntityId target = world.spawn(ghost({0, -1000}));
  const EntityId seeker = world.spawn(ghost({}, {Seek{{target}, 5, 1.2}}, {1, 0}));
  run(world, 30);
  EXPECT_TRUE(is_near(world.state(seeker).velocity, polar(5, -0.6)));
}

TEST(Seek, PicksTheNearestOtherOnItsLayerWithinRange) {
  World world;
  const auto spawn_prey = [&](EntitySpec spec) {
    spec.layer = "prey";
    return world.spawn(spec);
  };
  world.spawn(ghost({1, 0}));
  const EntityId nearest = spawn_prey(ghost({0, 10}));
  const EntityId next = spawn_prey(ghost({-12, 0}));
  spawn_prey(ghost({100, 0}));
  const EntityId seeker = spawn_prey(ghost({}, {Seek{{.layer = "prey", .range = 20}, 1e-9}}));

  world.step();
  EXPECT_TRUE(is_near(world.state(seeker).velocity, {0, 1e-9}, 1e-15));
  world.destroy(nearest);
  world.step();
  EXPECT_TRUE(is_near(world.state(seeker).velocity, {-1e-9, 0}, 1e-15));
  world.destroy(next);
  world.step();
  EXPECT_TRUE(is_near(world.state(seeker).velocity, {-1e-9, 0}, 1e-15));
}

TEST(Seek, GoesTheShortWayRoundATorus) {
  World world({.bounds = Bounds{{0, 0}, {100, 100}, Edge::wrap}});
  EntitySpec prey = ghost({95, 50});
  prey.layer = "prey";
  const EntityId by_id = world.spawn(ghost({5, 50}, {Seek{{world.spawn(prey)}, 3}}));
  const EntityId by_layer = world.spawn(ghost({5, 50}, {Seek{{.layer = "prey"}, 3}}));
  world.step();
  EXPECT_TRUE(is_near(world.state(by_id).velocity, {-3, 0}));
  EXPECT_TRUE(is_near(world.state(by_layer).velocity, {-3, 0}));
}

TEST(Flee, GoesStraightAwayAndIgnoresWhatIsOutOfRange) {
  World world;
  const EntityId threat = world.spawn(ghost({3, 4}));
  const EntityId afraid = world.spawn(ghost({}, {Flee{{threat}, 10}}));
  const EntityId calm = world.spawn(ghost({}, {Flee{{.id = threat, .range = 4}, 10}}));
  run(world, 60);
  EXPECT_TRUE(is_near(world.state(afraid).position, {-6, -8}));
  EXPECT_EQ(world.state(calm).position, Vec2{});
}

TEST(FollowWaypoints, VisitsEachPointThenStopsOrLoops) {
  const std::vector<Vec2> points = {{8, 0}, {8, 6}};
  World world({.tick_rate = 64});
  const EntityId once = world.spawn(ghost({}, {FollowWaypoints{points, 8}}));
  const EntityId again = world.spawn(ghost({}, {FollowWaypoints{points, 8, true}}));
  run(world, 96);
  EXPECT_TRUE(is_near(world.state(once).position, {8, 4}));
  run(world, 48);
  EXPECT_TRUE(is_near(world.state(once).position, {8, 6}));
  EXPECT_EQ(world.state(once).velocity, Vec2{});
  EXPECT_TRUE(is_near(world.state(again).position, {8, 2}));
}

TEST(Wander, KeepsItsSpeedAndTurnsUniformlyWithinItsRate) {
  World world;
  const EntityId id = world.spawn(ghost({}, {Wander{3, 6}}, {3, 0}));
  constexpr int ticks = 2000;
  double sum = 0;
  double squares = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    const Vec2 from = world.state(id).velocity;
    world.step();
    const Vec2 to = world.state(id).velocity;
    const double turn = std::asin((from.x * to.y - from.y * to.x) / 9);
    ASSERT_NEAR(std::hypot(to.x, to.y), 3, 1e-12);
    ASSERT_LE(std::abs(turn), 0.1 + 1e-12);
    sum += turn;
    squares += turn * turn;
  }
  EXPECT_NEAR(sum / ticks, 0, 0.005);
  EXPECT_NEAR(squares / ticks, 0.01 / 3, 3e-4);
}

TEST(Wander, DependsOnTheSeedAndTheEntity) {
  const auto end_of = [](std::uint64_t seed, EntityId id) {
    World world({.seed = seed});
    EntitySpec spec = ghost({}, {Wander{3, 6}});
    spec.id = id;
    world.spawn(spec);
    run(world, 10);
    return world.state(id).position;
  };
  EXPECT_EQ(end_of(1, 1), end_of(1, 1));
  EXPECT_NE(end_of(1, 1), end_of(2, 1));
  EXPECT_NE(end_of(1, 1), end_of(1, 2));
}

TEST(Accelerate, GainsSpeedUpToItsLimitTurnsAndStops) {
  World world;
  EntitySpec facing_y = ghost({}, {Accelerate{6}});
  facing_y.angle = std::numbers::pi / 2;
  const EntityId rocket = world.spawn(facing_y);
  const EntityId curving = world.spawn(ghost({}, {Accelerate{6, 0.5, 4}}, {1, 0}));
  const EntityId braking = world.spawn(ghost({}, {Accelerate{-6}}, {3, 0}));
  run(world, 60);
  EXPECT_TRUE(is_near(world.state(rocket).position, {0, 6.0 * (60 * 61) / 2 / 3600}));
  EXPECT_TRUE(is_near(world.state(curving).velocity, polar(4, 0.5)));
  EXPECT_TRUE(is_near(world.state(braking).position, {0.1 * (29 * 30) / 2 / 60, 0}));
  EXPECT_EQ(world.state(braking).velocity, Vec2{});
}

TEST(SetBehaviors, ReplacesThemAndWakesASleeper) {
  World world;
  const EntityId id = world.spawn({.shape = Circle{1}});
  run(world, 120);
  ASSERT_TRUE(world.state(id).asleep);
  world.schedule({.action = SetBehaviors{id, {Accelerate{60}}}});
  world.schedule({.tick = 125, .action = SetBehaviors{id, {}}});
  run(world, 10);
  EXPECT_TRUE(is_near(world.state(id).velocity, {5, 0}));
}

TEST(Behaviors, ABadValueIsRefusedByItsField) {
  const auto field_at_fault = [](const Behavior& behavior) {
    try {
      World().spawn(ghost({}, {Wander{}, behavior}));
    } catch (const Error& error) {
      return error.field();
    }
    return std::string();
  };
  EXPECT_EQ(field_at_fault(Seek{{}, 1}), "behaviors[1].seek.target");
  EXPECT_EQ(field_at_fault(Flee{{1}, NAN}), "behaviors[1].flee.speed");
  EXPECT_EQ(field_at_fault(FollowWaypoints{}), "behaviors[1].follow_waypoints.points.size");
  EXPECT_EQ(field_at_fault(Emit{}), "behaviors[1].emit.shot");
  EXPECT_EQ(field_at_fault(Emit{.shot = ghost({}), .count = 0}), "behaviors[1].emit.count");
  EXPECT_EQ(field_at_fault(Custom{"unknown"}), "behaviors[1].custom.name");
}

}  // namespace
}  // namespace foretick::workloads

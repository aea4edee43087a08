// Emitters, lifetimes and hit rules.

#include <algorithm>
#include <numbers>

#include "behavior/props.hpp"
#include "foretick/timeline.hpp"

namespace foretick::workloads {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

/// Steps once, and checks that new shots leave `from` at speed 60 along just these headings.
void expect_volley(World& world, Vec2 from, const std::vector<double>& headings) {
  const std::vector<Event> spawns = of_type(run(world, 1).events, EventType::spawn);
  ASSERT_EQ(spawns.size(), headings.size());
  for (const double heading : headings) {
    const Vec2 moved = polar(1, heading);
    const auto matches = [&](const Event& spawn) {
      const EntityState shot = world.state(spawn.a);
      return is_near(shot.velocity, polar(60, heading)) && is_near(polar(1, shot.angle), moved) &&
             is_near(shot.position, {from.x + moved.x, from.y + moved.y});
    };
    EXPECT_EQ(std::ranges::count_if(spawns, matches), 1) << heading;
  }
}

Emit gun(Pattern pattern, int count) {
  return {.shot = ghost({}), .pattern = pattern, .count = count, .speed = 60, .interval_ms = 50};
}

std::vector<Tick> ticks_of(const std::vector<Event>& events, EventType type) {
  std::vector<Tick> ticks;
  for (const Event& event : of_type(events, type)) {
    ticks.push_back(event.tick);
  }
  return ticks;
}

TEST(Emit, ASpreadFansAboutTheEmittersAngle) {
  Emit emit = gun(Pattern::spread, 3);
  emit.arc = 1;
  emit.angle = 0.25;
  EntitySpec emitter = ghost({5, 7}, {emit});
  emitter.angle = 2;
  World world;
  world.spawn(emitter);
  expect_volley(world, {5, 7}, {1.75, 2.25, 2.75});
}

TEST(Emit, ARingRepeatsAndASpiralTurns) {
  for (const Pattern pattern : {Pattern::ring, Pattern::spiral}) {
    Emit emit = gun(pattern, 4);
    emit.turn = 0.3;
    World world;
    world.spawn(ghost({}, {emit}));
    for (int volley = 0; volley < 3; ++volley) {
      const double first = pattern == Pattern::spiral ? 0.3 * volley : 0;
      expect_volley(world, {},
                    {first, first + quarter_turn, first + 2 * quarter_turn, first - quarter_turn});
      expect_volley(world, {}, {});
      expect_volley(world, {}, {});
    }
  }
}

TEST(Emit, AnAimedGunHoldsItsFireWithoutATarget) {
  World world;
  Emit emit = gun(Pattern::aimed, 1);
  emit.target.id = world.spawn(ghost({-3, 4}));
  world.spawn(ghost({}, {emit}));
  expect_volley(world, {}, {std::atan2(4, -3)});
  world.destroy(emit.target.id);
  EXPECT_TRUE(ticks_of(run(world, 10).events, EventType::spawn).empty());
}

TEST(Emit, AShotsOffsetTurnsWithIt) {
  World world;
  world.spawn(ghost({1, 1}, {Emit{.shot = ghost({2, 0}), .angle = quarter_turn}}));
  EXPECT_TRUE(is_near(world.step().front().point, {1, 3}));
}

TEST(Emit, AShotThatEmitsFiresOnItsFirstTurn) {
  const Emit inner{.shot = ghost({}), .interval_ms = 100};
  World world;
  world.spawn(ghost({}, {Emit{.shot = ghost({}, {inner})}}));
  EXPECT_EQ(ticks_of(run(world, 10).events, EventType::spawn), (std::vector<Tick>{0, 1, 7}));
}

TEST(Emit, AnEmitterOfEmittersIsRefusedBeforeItFillsTheMemory) {
  const Emit inner{.shot = ghost({}), .count = 4096, .interval_ms = 0};
  World world;
  world.spawn(ghost({}, {Emit{.shot = ghost({}, {inner}), .count = 4096}}));
  world.step();
  const std::uint64_t before = world.hash();
  EXPECT_EQ(error_of([&] { world.step(); }), ErrorCode::limit_exceeded);
  EXPECT_EQ(world.hash(), before);
}

TEST(Emit, NestingHasALimit) {
  const auto nest = [](int depth) {
    EntitySpec spec = ghost({});
    for (int level = 0; level < depth; ++level) {
      spec = ghost({}, {Emit{.shot = spec}});
    }
  };
  EXPECT_EQ(error_of([&] { nest(8); }), std::nullopt);
  EXPECT_EQ(error_of([&] { nest(9); }), ErrorCode::invalid_argument);
}

TEST(Lifetime, IsRoundedUpToWholeTicksFromTheSpawn) {
  for (const auto& [ms, ticks] : {std::pair{0.0, 1}, {400.0, 24}, {401.0, 25}, {3000.0, 180}}) {
    for (const Motion motion : {Motion::dynamic, Motion::kinematic, Motion::fixed}) {
      World world;
      run(world, 5);
      world.spawn({.shape = Circle{1}, .motion = motion, .lifetime_ms = ms});
      EXPECT_TRUE(run(world, ticks - 1).events.empty());
      const std::vector<Event> events = run(world, 1).events;
      ASSERT_EQ(events.size(), 1U) << ms;
      EXPECT_EQ(events[0].cause, Cause::lifetime);
      EXPECT_EQ(world.size(), 0U);
    }
  }
}

TEST(Lifetime, WhatLayOnItFalls) {
  World world({.gravity = {0, -10}});
  world.spawn({.shape = Box{9, 1}, .motion = Motion::fixed, .lifetime_ms = 2000});
  const EntityId crate = world.spawn({.shape = Box{1, 1}, .position = {0, 1}});
  EXPECT_EQ(ticks_of(run(world, 180).events, EventType::end), std::vector<Tick>{119});
  EXPECT_NEAR(world.state(crate).position.y, 1 - 5, 0.1);
}

/// The two meet at (0, 9.05), after 805 ms.
World ship_and_rock(const OnHit& on_hit, std::uint64_t seed = 0) {
  World world({.seed = seed});
  world.spawn(
      {.shape = Circle{1}, .velocity = {0, 10}, .motion = Motion::kinematic, .on_hit = on_hit});
  world.spawn({.shape = Circle{1}, .position = {0, 10.05}, .motion = Motion::kinematic});
  return world;
}

TEST(Respawn, KeepsIdAndVelocityFromTheInstantOfTheHit) {
  World world = ship_and_rock({.respawn = Area{{50, -20}, {50, -20}}});
  const std::vector<Event> events = run(world, 120).events;
  ASSERT_EQ(events.size(), 2U);
  EXPECT_NEAR(events[0].time_ms, 805, 1e-6);
  EXPECT_EQ(events[1].type, EventType::end);
  EXPECT_TRUE(is_near(world.state(1).position, {50, -8.05}));
}

TEST(Respawn, CoversItsRegion) {
  std::vector<double> places;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    World world = ship_and_rock({.respawn = Area{{50, 0}, {60, 0}}}, seed);
    run(world, 50);
    places.push_back(world.state(1).position.x);
  }
  EXPECT_NEAR(std::ranges::min(places), 51, 1);
  EXPECT_NEAR(std::ranges::max(places), 59, 1);
}

TEST(Respawn, HappensOnceATickAndLaterHitsOnlyPush) {
  for (int trial = 0; trial < 20; ++trial) {
    World world;
    world.spawn({.shape = Box{1, 0.5},
                 .position = {1, 0},
                 .velocity = {600, 0},
                 .angle = 0.1 * trial,
                 .angular_velocity = 3,
                 .restitution = 0.5,
                 .on_hit = {.respawn = Area{{1, 5}, {1, 5}}}});
    for (const double x : {3.0, -1.0}) {
      world.spawn({.shape = Ellipse{1, 40}, .position = {x, 0}, .motion = Motion::fixed});
    }
    EXPECT_LT(run(world, 1).events.size(), 10U) << trial;
    EXPECT_LT(std::abs(world.state(1).position.x - 1), 2) << trial;
  }
}

TEST(SpawnOnHit, AppearsAtThePointWhenTheTickEnds) {
  World world = ship_and_rock({.destroy = true, .spawn = ghost({3, 0}, {}, {6, 0})});
  const std::vector<Event> spawns = of_type(run(world, 59).events, EventType::spawn);
  ASSERT_EQ(spawns.size(), 1U);
  EXPECT_NEAR(spawns[0].time_ms, 49 * 1000.0 / 60, 1e-6);
  EXPECT_TRUE(is_near(world.state(spawns[0].a).position, {4, 9.05}, 1e-6));
  EXPECT_FALSE(world.contains(1));
}

TEST(SpawnOnHit, OnlyForItsLayers) {
  World world = ship_and_rock({.layers = {{"other"}}, .spawn = ghost({})});
  run(world, 60);
  EXPECT_EQ(world.size(), 2U);
}

TEST(SpawnOnHit, IsTakenBackWithTheHit) {
  Timeline timeline(ship_and_rock({.spawn = ghost({})}));
  ASSERT_EQ(timeline.states(Ticks{60}).size(), 3U);
  timeline.submit({.tick = 3, .action = SetVelocity{2, {90, 0}}});
  EXPECT_EQ(timeline.states(Ticks{60}).size(), 2U);
}

TEST(Homing, AWhatIfRunsOnlyTheShotsThatLookAtWhatChanged) {
  World world;
  const EntityId player =
      world.spawn({.shape = Circle{1}, .motion = Motion::kinematic, .layer = "player"});
  EntitySpec decoy = ghost({900, 0});
  decoy.layer = "decoy";
  world.spawn(decoy);
  for (int number = 0; number < 1000; ++number) {
    EntitySpec shot{.shape = Circle{0.2},
                    .position = polar(100 + 0.1 * number, number),
                    .velocity = polar(5, number),
                    .motion = Motion::kinematic,
                    .collides_with = {{"player"}},
                    .on_hit = {true}};
    if (number % 10 == 0) {
      shot.behaviors = {Seek{{.layer = number % 100 == 0 ? "player" : "decoy"}, 5}};
    }
    world.spawn(shot);
  }

  const Command move{.action = SetVelocity{player, {3, 1}}};
  const Branch branch = Timeline(world, {.future = Ticks{30}}).what_if(Plan{{move}});
  EXPECT_EQ(branch.changes().stats.full_ticks, 0U);
  EXPECT_EQ(branch.changes().entities.size(), 11U);
  EXPECT_LE(branch.changes().stats.entity_ticks, 11U * 30);
  world.schedule(move);
  EXPECT_EQ(branch.hash(Ticks{30}), run(world, 30).hashes.back());
}

}  // namespace
}  // namespace foretick::workloads

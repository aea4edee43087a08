// Characters and one-way faces in whole worlds. Here +y is down, and lengths are in pixels.

#include "behavior/props.hpp"
#include "foretick/behavior_context.hpp"
#include "foretick/timeline.hpp"

namespace foretick::workloads {
namespace {

const Settings downward{.gravity = {0, 900}};

EntitySpec hero(Vec2 position, double walk = 0) {
  return {.shape = Box{8, 16},
          .position = position,
          .motion = Motion::character,
          .character = {0.9, 4, walk}};
}

/// Its top is at `top`.
EntitySpec slab(double top, double width = 400, double height = 10) {
  return {.shape = Box{width, height}, .position = {0, top + height / 2}, .motion = Motion::fixed};
}

EntitySpec pixels(const std::vector<std::string>& rows, Vec2 corner) {
  return {.shape = Mask{Bitmap::from_text(rows), 1, Vec2{}},
          .position = corner,
          .motion = Motion::fixed};
}

EntitySpec one_way(EntitySpec floor) {
  floor.one_way = {0, -1};
  return floor;
}

/// The same one-way floor, 100 by 10 with its top at 0, as a box and as a bitmap.
std::vector<EntitySpec> one_way_floors() {
  return {one_way(slab(0, 100)), one_way(pixels(std::vector(10, std::string(100, '#')), {-50, 0}))};
}

World world_of(const std::vector<EntitySpec>& entities, const Settings& settings = downward) {
  World world(settings);
  for (const EntitySpec& entity : entities) {
    world.spawn(entity);
  }
  return world;
}

testing::AssertionResult stands_at(const World& world, Vec2 place, double tolerance = 0.05) {
  const EntityState state = world.state(1);
  return state.grounded == true ? is_near(state.position, place, tolerance)
                                : testing::AssertionFailure() << state << " is in the air";
}

std::vector<EventType> types_of(const std::vector<Event>& events) {
  std::vector<EventType> types;
  types.reserve(events.size());
  for (const Event& event : events) {
    types.push_back(event.type);
  }
  return types;
}

TEST(OneWay, ABodyLandsFromAboveAndSleeps) {
  for (const EntitySpec& floor : one_way_floors()) {
    for (const Shape& shape : {Shape(Box{8, 8}), Shape(Circle{4})}) {
      World world = world_of({{.shape = shape, .position = {3.3, -300}}, floor});
      EXPECT_EQ(types_of(run(world, 180).events), std::vector{EventType::begin});
      EXPECT_TRUE(is_near(world.state(1).position, {3.3, -4}, 0.1));
      EXPECT_TRUE(world.state(1).asleep);
    }
  }
}

TEST(OneWay, ABodyRisesThroughAndThenLands) {
  for (const EntitySpec& floor : one_way_floors()) {
    World world =
        world_of({{.shape = Box{8, 8}, .position = {0, 30}, .velocity = {0, -300}}, floor});
    EXPECT_TRUE(run(world, 20).events.empty());
    EXPECT_NEAR(world.state(1).position.y, 30 - 50, 1e-6);
    run(world, 60);
    EXPECT_NEAR(world.state(1).position.y, -4, 0.1);
  }
}

TEST(OneWay, ABodyThatDoesNotClearTheFaceFallsBack) {
  for (const EntitySpec& floor : one_way_floors()) {
    World world =
        world_of({{.shape = Box{8, 8}, .position = {0, 49}, .velocity = {0, -300}}, floor});
    EXPECT_TRUE(run(world, 40).events.empty());
    EXPECT_NEAR(world.state(1).position.y, 49, 1e-6);
  }
}

TEST(OneWay, ABodyPassesFromTheSide) {
  for (const EntitySpec& floor : one_way_floors()) {
    World world =
        world_of({{.shape = Box{8, 8}, .position = {-100, 5}, .velocity = {300, 0}}, floor}, {});
    run(world, 60);
    EXPECT_TRUE(is_near(world.state(1).position, {200, 5}));
  }
}

TEST(OneWay, ABodySlidesAlongTheFace) {
  for (const EntitySpec& floor : one_way_floors()) {
    World world = world_of(
        {{.shape = Box{8, 8}, .position = {-40, -4}, .velocity = {80, 0}, .friction = 0}, floor});
    run(world, 60);
    EXPECT_TRUE(is_near(world.state(1).position, {40, -4}, 0.1));
  }
}

TEST(Character, ClimbsBitmapStairs) {
  std::vector<std::string> rows(3, std::string(200, '.'));
  for (const std::size_t start : {70U, 70U, 70U, 50U, 50U, 50U, 30U, 30U, 30U, 0U, 0U}) {
    rows.push_back(std::string(start, '.') + std::string(200 - start, '#'));
  }
  World world = world_of({hero({10, 4}, 30), pixels(rows, {})});
  run(world, 240);
  EXPECT_TRUE(stands_at(world, {130, -5}));
}

TEST(Character, LandsOnTheNearerOfTwoFloorsInOneBitmap) {
  std::vector<std::string> rows(41, std::string(20, '.'));
  rows.front() = rows.back() = std::string(20, '#');
  World world = world_of({hero({10.5, 14.5}), one_way(pixels(rows, {}))});
  run(world, 60);
  EXPECT_TRUE(stands_at(world, {10.5, 32}));
}

TEST(Character, JumpsThroughAFloorAndDropsBack) {
  for (const EntitySpec& floor : one_way_floors()) {
    World world = world_of({hero({0, 22}), slab(30), floor});
    world.schedule({.tick = 10, .action = Jump{1, 300}});
    run(world, 120);
    EXPECT_TRUE(stands_at(world, {0, -8}));
    world.apply(Drop{1});
    run(world, 60);
    EXPECT_TRUE(stands_at(world, {0, 22}));
  }
}

TEST(Character, RidesARisingFloor) {
  EntitySpec lift = one_way(slab(0, 100, 2));
  lift.motion = Motion::kinematic;
  lift.velocity = {0, -120};
  World world = world_of({hero({0, -8}), lift});
  EXPECT_EQ(types_of(run(world, 120).events), std::vector{EventType::begin});
  EXPECT_TRUE(stands_at(world, {0, -248}));
}

TEST(Character, RidesAPlatformThatFollowsWaypoints) {
  EntitySpec lift = slab(0, 100);
  lift.motion = Motion::kinematic;
  lift.behaviors = {FollowWaypoints{{{60, 5}, {60, -55}, {0, 5}}, 60, true}};
  World world = world_of({hero({0, -8}), lift});
  std::vector<Event> events;
  for (int tick = 0; tick < 600; ++tick) {
    std::ranges::copy(world.step(), std::back_inserter(events));
    const Vec2 centre = world.state(2).position;
    ASSERT_TRUE(stands_at(world, {centre.x, centre.y - 13})) << "tick " << tick;
  }
  EXPECT_EQ(types_of(events), std::vector{EventType::begin});
}

TEST(Character, KeepsWithAPlatformThatCommandsOrBehavioursSteer) {
  const auto lurch = [](Tick tick) { return polar(200, static_cast<double>(tick * tick)); };
  Options options;
  options.behaviors.add("lurch",
                        [&](BehaviorContext& self) { self.set_velocity(lurch(self.tick())); });

  for (const bool by_command : {true, false}) {
    EntitySpec lift = slab(0, 100);
    lift.motion = Motion::kinematic;
    World world(downward, options);
    world.spawn(hero({0, -8}));
    world.spawn(lift);
    run(world, 5);

    // The timeline learns of it late.
    Timeline timeline(world);
    std::vector<Command> commands{{.action = SetBehaviors{2, {Custom{"lurch"}}}}};
    if (by_command) {
      commands.clear();
      for (Tick tick = 5; tick < 65; ++tick) {
        commands.push_back({.tick = tick, .action = SetVelocity{2, lurch(tick)}});
      }
    }
    world.schedule(commands);
    timeline.submit(commands);

    for (int tick = 0; tick < 60; ++tick) {
      ASSERT_TRUE(world.step().empty()) << "tick " << tick;
      const Vec2 centre = world.state(2).position;
      ASSERT_TRUE(stands_at(world, {centre.x, centre.y - 13})) << "tick " << tick;
    }
    EXPECT_EQ(timeline.hash(Ticks{60}), world.hash());
  }
}

TEST(Character, ABehaviourDropsItThroughAFloor) {
  Options options;
  options.behaviors.add("duck", [](BehaviorContext& self) { self.drop(); });
  World world(downward, options);
  for (const EntitySpec& entity : {hero({0, -8}), one_way(slab(0)), slab(30)}) {
    world.spawn(entity);
  }
  world.schedule({.tick = 10, .action = SetBehaviors{1, {Custom{"duck"}}}});
  run(world, 60);
  EXPECT_TRUE(stands_at(world, {0, 22}));
}

TEST(Character, StandsStillOnASlope) {
  const double rise = 100 / std::sqrt(3.0);
  World world = world_of(
      {hero({0, -10.8}),
       {.shape = Polygon{{{-100, rise}, {100, -rise}, {100, 100}}}, .motion = Motion::fixed}});
  run(world, 600);
  EXPECT_TRUE(stands_at(world, {0, -8 - 4 / std::sqrt(3.0)}));
}

TEST(Character, StopsAtABitmapWall) {
  World world =
      world_of({hero({0, -8}, 200), slab(0), pixels(std::vector<std::string>(40, "#"), {50, -40})});
  run(world, 60);
  EXPECT_TRUE(stands_at(world, {46, -8}));
}

TEST(Character, WalksOnTheBoundsAndStopsAtThem) {
  World world = world_of({hero({0, -50}, 200)},
                         {.gravity = {0, 900}, .bounds = Bounds{{-100, -100}, {100, 0}}});
  EXPECT_EQ(types_of(run(world, 120).events), std::vector(2, EventType::edge));
  EXPECT_TRUE(stands_at(world, {96, -8}));
}

TEST(Character, WalksAcrossTheSeamOfATorus) {
  World world =
      world_of({hero({0, -8}, 100), slab(0, 200)},
               {.gravity = {0, 900}, .bounds = Bounds{{-100, -99}, {100, 99}, Edge::wrap}});
  run(world, 90);
  EXPECT_TRUE(stands_at(world, {-50, -8}));
}

TEST(Character, LandingBeginsAContactAndJumpingEndsIt) {
  World world = world_of({hero({0, -58}), slab(0)});
  world.schedule({.tick = 10, .action = Jump{1, 300}});  // In the air, so it is skipped.
  world.schedule({.tick = 60, .action = Jump{1, 300}});
  EXPECT_EQ(types_of(run(world, 11).events), std::vector{EventType::skipped});
  const std::vector<Event> events = run(world, 109).events;
  ASSERT_EQ(types_of(events), (std::vector{EventType::begin, EventType::end, EventType::begin}));
  EXPECT_NEAR(events[0].time_ms, 1000.0 / 3, 17);
  EXPECT_NEAR(events[1].time_ms, 1000, 17);
  EXPECT_NEAR(events[2].time_ms, 1000 + 2000.0 / 3, 17);
  EXPECT_TRUE(is_near(events[0].normal, {0, 1}));
}

TEST(Character, ABumpOfItsHeadIsAHit) {
  for (int ceiling = -40; ceiling > -50; --ceiling) {
    EntitySpec block = slab(ceiling - 10, 10);
    block.on_hit.spawn = ghost({});
    World world = world_of({hero({0, -8}), block, slab(0)});
    world.schedule({.tick = 10, .action = Jump{1, 300}});
    std::vector<Event> events = run(world, 60).events;
    std::erase_if(events, [](const Event& event) { return event.b != 2; });
    ASSERT_EQ(types_of(events), (std::vector{EventType::begin, EventType::end})) << ceiling;
    EXPECT_TRUE(is_near(events[0].normal, {0, -1}));
    EXPECT_NEAR(events[0].point.y, ceiling, 0.05);
    EXPECT_EQ(world.size(), 4U);
  }
}

TEST(Character, ALateJumpBumpsWhatItLeavesWithinTheTick) {
  EntitySpec block = slab(-32, 10);
  block.on_hit.spawn = ghost({});
  World world = world_of({hero({0, -8}), block, slab(0)}, {.tick_rate = 10, .gravity = {0, 900}});
  const Command jump{.tick = 3, .action = Jump{1, 300}};
  Timeline timeline(world);
  EXPECT_EQ(timeline.submit(jump).stats.full_ticks, 0U);

  world.schedule(jump);
  EXPECT_EQ(timeline.hash(Ticks{10}), run(world, 10).hashes.back());
  EXPECT_EQ(world.size(), 4U);
}

TEST(Character, AShotHitsItAndDoesNotBlockIt) {
  const EntitySpec shot{.shape = Circle{1},
                        .position = {110, -8},
                        .velocity = {-900, 0},
                        .motion = Motion::kinematic,
                        .on_hit = {true}};
  World world = world_of({hero({0, -8}, 100), slab(0), shot});
  const std::vector<Event> deaths = of_type(run(world, 60).events, EventType::destroy);
  ASSERT_EQ(deaths.size(), 1U);
  EXPECT_EQ(std::pair(deaths[0].a, deaths[0].b), std::pair(EntityId{3}, EntityId{1}));
  EXPECT_NEAR(deaths[0].time_ms, 105, 1e-3);
  EXPECT_TRUE(stands_at(world, {100, -8}));
}

TEST(Character, FallsIntoAHoleThatIsCarvedUnderIt) {
  World world =
      world_of({hero({0, -8}), pixels(std::vector(4, std::string(100, '#')), {-50, 0}), slab(50)});
  world.schedule({.tick = 30, .action = Carve{2, {}, 10}});
  run(world, 90);
  EXPECT_TRUE(stands_at(world, {0, 42}));
}

TEST(Character, OneThatIsFiredAtAFloorDoesNotPassIt) {
  World world = world_of({slab(0), ghost({0, -20})});
  EntitySpec thrown = hero({});
  thrown.velocity = {0, 3000};
  world.apply(SetBehaviors{2, {Emit{.shot = thrown}}});
  run(world, 30);
  EXPECT_NEAR(world.states().back().position.y, -8, 0.05);
}

TEST(Character, StandsOnACrateJumpsFromItAndCannotDropThroughIt) {
  World world = world_of({hero({0, -60}), slab(0), {.shape = Box{16, 16}, .position = {0, -8}}});
  for (const Action& action : {Action(Walk{1, 0}), Action(Drop{1}), Action(Jump{1, 300})}) {
    world.apply(action);
    run(world, 20);
    EXPECT_EQ(world.state(1).position.y < -70, std::holds_alternative<Jump>(action));
    run(world, 60);
    EXPECT_TRUE(stands_at(world, {0, -24}));
    EXPECT_TRUE(is_near(world.state(3).position, {0, -8}, 0.05));
  }
}

TEST(Character, RidesACrateOnALiftAndDoesNotDisturbIt) {
  for (const double rise : {-200.0, -60.0, -20.0, 20.0, 60.0, 200.0}) {
    EntitySpec lift = slab(0, 100);
    lift.motion = Motion::kinematic;
    World world = world_of({hero({0, -30}), lift, {.shape = Box{16, 16}, .position = {0, -8}}});
    World unridden = world;
    unridden.destroy(1);
    for (World* each : {&world, &unridden}) {
      run(*each, 20);
      each->apply(SetVelocity{2, {0, rise}});
      run(*each, 120);
    }
    EXPECT_TRUE(is_near(world.state(3).position, unridden.state(3).position, 0.01)) << rise;
    // A crate that has fallen far rocks as it lands, which shifts its rider along it.
    EXPECT_TRUE(stands_at(world, {world.state(1).position.x, 2 * rise - 24})) << rise;
  }
}

TEST(Character, PushesACrateFromTheSideAndWalksOverARowOfThem) {
  World pushing =
      world_of({hero({0, -8}, 60), slab(0), {.shape = Box{32, 16}, .position = {30, -8}}});
  run(pushing, 60);
  EXPECT_TRUE(stands_at(pushing, {60, -8}));
  EXPECT_NEAR(pushing.state(3).position.x, 80, 0.5);

  World crossing = world_of({hero({0, -25}), slab(0)});
  for (int i = 0; i < 6; ++i) {
    crossing.spawn({.shape = Box{16, 16}, .position = {16.0 * i, -8}});
  }
  run(crossing, 20);
  crossing.apply(Walk{1, 60});
  run(crossing, 60);
  EXPECT_TRUE(stands_at(crossing, {60, -24}));
  EXPECT_TRUE(is_near(crossing.state(8).position, {80, -8}, 0.05));
}

TEST(Character, SeeksAndFleesAtFullSpeedWhateverTheHeightAndItsTurnRate) {
  for (const auto& [behavior, end] :
       {std::pair<Behavior, double>{Seek{{3}, 60, 1}, -30}, {Flee{{3}, 60, 1}, 60}}) {
    EntitySpec walker = hero({0, -8});
    walker.behaviors = {behavior};
    World world = world_of({walker, slab(0), ghost({-30, -500})});
    run(world, 60);
    EXPECT_TRUE(stands_at(world, {end, -8}));
  }
}

TEST(Character, WandersBothWays) {
  EntitySpec walker = hero({0, -8});
  walker.behaviors = {Wander{60, 10}};
  World world = world_of({walker, slab(0, 10'000)});
  int turns = 0;
  for (int tick = 0; tick < 3600; ++tick) {
    const double before = world.state(1).velocity.x;
    world.step();
    ASSERT_EQ(std::abs(world.state(1).velocity.x), 60);
    turns += before * world.state(1).velocity.x < 0 ? 1 : 0;
  }
  EXPECT_NEAR(turns, 600 / 3.14, 45);
}

TEST(Character, SeeksOnFoot) {
  EntitySpec chaser = hero({0, -8});
  chaser.behaviors = {Seek{{3}, 60}};
  World world = world_of({chaser, slab(0), ghost({-100, -8})});
  run(world, 60);
  EXPECT_TRUE(stands_at(world, {-60, -8}));
}

}  // namespace
}  // namespace foretick::workloads

#include <gtest/gtest.h>

#include "materials/scenes.hpp"

namespace foretick::workloads {
namespace {

using Layers = std::vector<std::string>;

/// Two boxes side by side, whose tops are at y = 0 and which meet at x = 0.
EntitySpec two_tiles(Part left, Part right) {
  left.shape = right.shape = Box{10, 1};
  left.position = {-5, -0.5};
  right.position = {5, -0.5};
  return {.shape = Compound{{left, right}}, .motion = Motion::fixed};
}

EntitySpec falling_ball(double x) {
  return {.shape = Circle{0.5}, .position = {x, 1.5}, .velocity = {0, -10}};
}

TEST(Parts, DensitiesPlaceTheCentreOfMassAndASensorWeighsNothing) {
  World world;
  const EntityId hammer =
      world.spawn({.shape = Compound{{{.shape = Box{1, 1}, .position = {-2, 0}},
                                      {.shape = Box{1, 1}, .position = {2, 0}, .density = 6},
                                      {.shape = Circle{9}, .position = {9, 9}, .sensor = true}}},
                   .density = 2});

  // Masses of 2 and 6 balance at x = 1, and have an inertia of 2 * 9 + 6 * 1 + 8 / 6 about it.
  world.apply(ApplyImpulse{hammer, {0, 8}, Vec2{1, 0}});
  EXPECT_NEAR(world.state(hammer).velocity.y, 1, 1e-12);
  EXPECT_NEAR(world.state(hammer).angular_velocity, 0, 1e-12);
  world.apply(ApplyImpulse{hammer, {0, 1}, Vec2{2, 0}});
  EXPECT_NEAR(world.state(hammer).angular_velocity, 1 / (24 + 8.0 / 6), 1e-12);
}

TEST(Parts, EachBouncesByItsOwnRestitutionAndIsNamedInTheEvent) {
  World world;
  world.spawn(two_tiles({}, {.restitution = 0.8}));
  const EntityId dead = world.spawn(falling_ball(-5));
  const EntityId lively = world.spawn(falling_ball(5));
  const std::vector<Event> begins = of_type(run(world, 12).events, EventType::begin);

  EXPECT_NEAR(world.state(dead).velocity.y, 0, 1e-6);
  EXPECT_NEAR(world.state(lively).velocity.y, 8, 1e-9);
  ASSERT_EQ(begins.size(), 2U);
  for (const Event& begin : begins) {
    EXPECT_EQ(begin.part_a, begin.b == lively ? 1 : 0);
  }
}

TEST(Parts, KeepTheirNumbersHoweverThePiecesAreSorted) {
  Compound keys;
  for (int i = 0; i < 9; ++i) {
    keys.parts.push_back({Box{1, 1}, {2.0 * (i * 4 % 9), -0.5}});
  }
  for (std::size_t part = 0; part < keys.parts.size(); ++part) {
    World world;
    world.spawn(falling_ball(keys.parts[part].position.x));
    world.spawn({.shape = keys, .motion = Motion::fixed});
    EXPECT_EQ(of_type(run(world, 12).events, EventType::begin).at(0).part_b, part);
  }
}

TEST(Parts, ACrateSlidesFromIceOntoABelt) {
  World world({.gravity = {0, -10}});
  world.spawn(two_tiles({.friction = 0}, {.friction = 1, .surface_speed = 1}));
  const EntityId crate =
      world.spawn({.shape = Box{1, 0.5}, .position = {-5, 0.25}, .velocity = {4, 0}});
  run(world, 60);
  EXPECT_NEAR(world.state(crate).velocity.x, 4, 1e-3);
  run(world, 90);
  EXPECT_NEAR(world.state(crate).velocity.x, 1, 1e-3);
}

TEST(Parts, APairOfLayersGoesByThePartsLayer) {
  World world({.layer_pairs = {{"rubber", "default", 0.5, {}}}});
  world.spawn(two_tiles({}, {.layer = "rubber"}));
  const EntityId ball = world.spawn(falling_ball(5));
  run(world, 12);
  EXPECT_NEAR(world.state(ball).velocity.y, 5, 1e-9);
}

TEST(Parts, AFilterLetsThroughOnlyWhatItsPartIgnores) {
  World world({.gravity = {0, -10}});
  world.spawn(two_tiles({}, {.collides_with = Layers{"large"}}));
  const EntityId on_the_plate = world.spawn(falling_ball(-5));
  const EntityId on_the_grate = world.spawn(falling_ball(3));
  EntitySpec large = falling_ball(7);
  large.layer = "large";
  const EntityId too_large = world.spawn(large);
  run(world, 60);

  EXPECT_NEAR(world.state(on_the_plate).position.y, 0.5, 0.01);
  EXPECT_NEAR(world.state(on_the_grate).position.y, 1.5 - 10 - 5, 1e-9);
  EXPECT_NEAR(world.state(too_large).position.y, 0.5, 0.01);
}

TEST(Parts, TheSideOfAPartIsAWallWhereItsNeighbourIsIgnored) {
  World world;
  world.spawn(two_tiles({}, {.collides_with = Layers{}}));
  const EntityId ball = world.spawn(
      {.shape = Circle{0.2}, .position = {2, -0.5}, .velocity = {-10, 0}, .restitution = 1});
  run(world, 30);
  EXPECT_NEAR(world.state(ball).velocity.x, 10, 1e-9);
}

/// A plate whose top is at y = 0, under grass that nothing meets.
EntitySpec lawn() {
  return {
      .shape = Compound{{{.shape = Box{9, 4}, .position = {0, -2}},
                         {.shape = Box{9, 9}, .position = {0, 4.5}, .collides_with = Layers{}}}},
      .motion = Motion::fixed};
}

TEST(Parts, AOneWayFaceIsSolidUnderAnIgnoredPart) {
  World world({.gravity = {0, -10}});
  EntitySpec floor = lawn();
  floor.one_way = {0, 1};
  world.spawn(floor);
  const EntityId ball = world.spawn(falling_ball(0));
  run(world, 60);
  EXPECT_NEAR(world.state(ball).position.y, 0.5, 0.01);
}

TEST(Parts, WhatIsBuriedMayLeaveThroughAnIgnoredPart) {
  World world;
  world.spawn(lawn());
  const EntityId ball = world.spawn({.shape = Circle{0.5}, .position = {0, -1}});
  run(world, 120);
  EXPECT_NEAR(world.state(ball).position.y, 0.5, 0.01);
}

TEST(Parts, AHitRuleGoesByTheLayerOfThePartThatIsHit) {
  World world;
  world.spawn(two_tiles({.restitution = 1}, {.layer = "weak"}));
  std::vector<EntityId> shots;
  for (const double x : {-5.0, 5.0}) {
    EntitySpec shot = falling_ball(x);
    shot.on_hit = {true, Layers{"weak"}};
    shots.push_back(world.spawn(shot));
  }
  run(world, 12);
  EXPECT_NEAR(world.state(shots[0]).velocity.y, 10, 1e-9);
  EXPECT_FALSE(world.contains(shots[1]));
}

TEST(Parts, WhatAlreadyTouchesAnEntityIsStillKilledByItsDeadlyPart) {
  for (const Motion motion : {Motion::dynamic, Motion::character}) {
    World world({.gravity = {0, -10}});
    world.spawn({.shape = Compound{{{.shape = Box{20, 1}, .position = {0, -0.5}},
                                    {.shape = Box{1, 1}, .position = {3, 0.5}, .layer = "spikes"}}},
                 .motion = Motion::fixed});
    world.spawn({.shape = Box{1, 1},
                 .position = {0, 0.5},
                 .velocity = {motion == Motion::dynamic ? 4.0 : 0.0, 0},
                 .motion = motion,
                 .friction = 0,
                 .on_hit = {true, Layers{"spikes"}},
                 .character = {.walk = motion == Motion::character ? 4.0 : 0.0}});
    const std::vector<Event> events = run(world, 60).events;

    const std::vector<Event> begins = of_type(events, EventType::begin);
    ASSERT_EQ(begins.size(), 2U);
    EXPECT_EQ(begins[1].part_a, 1);
    EXPECT_EQ(of_type(events, EventType::end).size(), 2U);
    EXPECT_NEAR(of_type(events, EventType::destroy).at(0).time_ms, 500, 0.1);
  }
}

TEST(Parts, ACharacterWalksThroughSensorsAndIgnoredPartsAndNamesWhatStopsIt) {
  World world = with_floor();
  world.spawn(
      {.shape = Compound{{{.shape = Box{1, 9}, .position = {2, 0}, .sensor = true},
                          {.shape = Box{1, 9}, .position = {4, 0}, .collides_with = Layers{}},
                          {.shape = Box{1, 9}, .position = {6, 0}}}},
       .motion = Motion::fixed});
  const EntityId hero = world.spawn({.shape = Box{1, 1},
                                     .position = {0, 0.5},
                                     .motion = Motion::character,
                                     .character = {.walk = 7}});
  const std::vector<Event> begins = of_type(run(world, 60).events, EventType::begin);
  EXPECT_NEAR(world.state(hero).position.x, 5, 1e-3);
  ASSERT_EQ(begins.size(), 3U);
  EXPECT_TRUE(begins[1].sensed);
  EXPECT_EQ(begins[2].part_a, 2);
}

TEST(Parts, AQuerySeesOnlyThePartsThatItsFilterAdmits) {
  World world;
  const EntityId id =
      world.spawn({.shape = Compound{{{.shape = Box{1, 1}, .position = {2, 0}, .sensor = true},
                                      {.shape = Box{1, 1}, .position = {4, 0}},
                                      {.shape = Box{1, 1}, .position = {6, 0}, .layer = "weak"}}},
                   .motion = Motion::fixed});
  const auto distance = [&](const QueryFilter& filter) {
    return world.space().cast_ray({{0, 0}, {10, 0}}, filter).value().distance;
  };
  EXPECT_NEAR(distance({.sensors = true}), 1.5, 1e-12);
  EXPECT_NEAR(distance({.sensors = false}), 3.5, 1e-12);
  EXPECT_NEAR(distance({.layers = Layers{"weak"}}), 5.5, 1e-12);
  EXPECT_EQ(world.space().at({6, 0}, {.layers = Layers{"weak"}}), std::vector{id});
  EXPECT_TRUE(world.space().at({6, 0}, {.layers = Layers{"default"}}).empty());
}

TEST(Parts, ABehaviourFindsAnEntityByTheLayerOfAPart) {
  World world;
  world.spawn(two_tiles({}, {.layer = "weak"}));
  const EntityId missile = world.spawn({.shape = Circle{0.1},
                                        .position = {0, 5},
                                        .motion = Motion::kinematic,
                                        .behaviors = {Seek{{.layer = "weak"}, 2}}});
  run(world, 1);
  EXPECT_NEAR(world.state(missile).velocity.y, -2, 1e-9);
}

TEST(Parts, AreDescribedAndHashedAsGiven) {
  const auto world_with = [](const Part& part) {
    World world;
    world.spawn(two_tiles({}, part));
    return world;
  };
  const Part sensor{.friction = 0.1, .layer = "eye", .sensor = true};
  EXPECT_EQ(world_with(sensor).spec(1).shape, two_tiles({}, sensor).shape);
  EXPECT_NE(world_with({.friction = 0.1}).hash(), world_with({.restitution = 0.1}).hash());
}

TEST(Parts, BadOnesAreRefusedByName) {
  World world;
  const auto field_for = [&](const EntitySpec& spec) {
    return refused_field([&] { world.spawn(spec); });
  };
  EXPECT_EQ(field_for(two_tiles({}, {.density = 0})), "shape.compound.parts[1].density");

  const Part sensor{.shape = Circle{1}, .sensor = true};
  EXPECT_EQ(field_for({.shape = Compound{{sensor}}}), "shape");
  EXPECT_EQ(field_for({.shape = Compound{{{Circle{1}}, {Circle{2}}, sensor}},
                       .motion = Motion::character}),
            "shape");
  EXPECT_EQ(field_for({.shape = Compound{std::vector(65, sensor)}, .motion = Motion::fixed}),
            "shape.compound.parts");
  EXPECT_EQ(world.size(), 0U);
}

}  // namespace
}  // namespace foretick::workloads

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "foretick/eigen.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

std::string message_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(World, GivesBackTheEntityThatWasSpawned) {
  const EntitySpec spec{.id = 7,
                        .name = "boss",
                        .user_data = ~0ULL,
                        .shape = Radial{120, 80},
                        .position = {0.1, 0.2},
                        .velocity = {3, 4},
                        .angle = 9,
                        .mass = 5,
                        .layer = "red",
                        .collides_with = {{"green", "blue"}},
                        .group = -3,
                        .on_hit = {true, {{"blue"}}}};
  World world;
  world.spawn(spec);
  EXPECT_TRUE(world.spec(7) == spec);
  EXPECT_EQ(world.named("boss"), std::vector<EntityId>{7});
  EXPECT_EQ(world.spawn({.shape = Circle{1}}), 8U);
  EXPECT_EQ(from_eigen(2 * to_eigen(world.state(7).velocity)), (Vec2{6, 8}));
}

TEST(World, IdsAreNotReusedAndStatesComeInIdOrder) {
  World world;
  for (const EntityId id : {500U, 3U, 90U}) {
    world.spawn(
        {.id = id, .shape = Circle{1}, .motion = id == 90 ? Motion::fixed : Motion::kinematic});
  }
  world.step();
  world.destroy(500);
  EXPECT_FALSE(world.contains(500));
  EXPECT_EQ(world.spawn({.shape = Circle{1}}), 501U);
  std::vector<EntityId> ids;
  for (const EntityState& state : world.states()) {
    ids.push_back(state.id);
  }
  EXPECT_EQ(ids, (std::vector<EntityId>{3, 90, 501}));
}

TEST(World, ACopyIsIndependent) {
  World world;
  for (int i = 0; i < 200; ++i) {
    world.spawn({.shape = Circle{1}, .position = {3.0 * i, 0}, .velocity = {0, 60}});
  }
  world.schedule({.tick = 5, .action = Destroy{2}});
  World copy = world;
  copy.apply(SetVelocity{1, {}});
  copy.schedule({.tick = 1, .action = Destroy{3}});
  run(copy, 10);
  EXPECT_EQ(world.tick(), 0);

  run(world, 10);
  EXPECT_NEAR(world.state(1).position.y, 10, 1e-12);
  EXPECT_EQ(copy.state(1).position.y, 0);
  EXPECT_EQ(world.size(), 199U);
  EXPECT_EQ(copy.size(), 198U);
}

TEST(World, TheHashSeesEntitiesAndSettingsButNotPendingCommands) {
  World world;
  world.spawn({.shape = Circle{1}});
  const auto hash_after = [&](const Action& action) {
    World copy = world;
    copy.apply(action);
    return copy.hash();
  };
  EXPECT_NE(hash_after(SetPosition{1, {1e-300, 0}}), world.hash());
  EXPECT_NE(hash_after(SetFilter{1, "red"}), world.hash());
  EXPECT_NE(hash_after(SetShape{1, Radial{2, 2}}), world.hash());
  EXPECT_NE(World({.seed = 1}).hash(), World().hash());

  const std::uint64_t before = world.hash();
  world.schedule({.tick = 3, .action = Destroy{1}});
  EXPECT_EQ(world.hash(), before);
}

TEST(World, ErrorsNameTheFieldAndTheValue) {
  World world;
  EXPECT_EQ(message_of([] { World({.tick_rate = 0}); }),
            "tick_rate: must be from 1 to 1e+05, not 0");
  EXPECT_EQ(message_of([&] { world.spawn({.shape = Circle{1}, .restitution = 1.5}); }),
            "restitution: must be from 0 to 1, not 1.5");
  EXPECT_TRUE(message_of([&] {
                world.schedule({.action = SetVelocity{1, {NAN, 0}}});
              }).starts_with("commands[0].set_velocity.velocity: "));
  EXPECT_TRUE(message_of([&] {
                world.spawn({.shape = Chain{{{0, 0}, {1, 0}}}});
              }).starts_with("shape: a chain has no area"));
}

TEST(World, DampingDividesVelocityEachTick) {
  World world;
  world.spawn({.shape = Box{1, 1},
               .velocity = {8, 0},
               .angular_velocity = 2,
               .linear_damping = 3,
               .angular_damping = 6});
  run(world, 30);
  EXPECT_NEAR(world.state(1).velocity.x, 8 / std::pow(1.05, 30), 1e-12);
  EXPECT_NEAR(world.state(1).angular_velocity, 2 / std::pow(1.1, 30), 1e-12);
}

TEST(World, AnOffCentreShapeTurnsAboutItsCentreOfMass) {
  World world;
  world.spawn(
      {.shape = Polygon{{{1, -1}, {3, -1}, {3, 1}, {1, 1}}}, .angular_velocity = std::numbers::pi});
  run(world, 60);
  EXPECT_NEAR(world.state(1).position.x, 4, 1e-12);
  EXPECT_NEAR(world.state(1).position.y, 0, 1e-12);
}

TEST(World, WhatLeavesTheCoordinateRangeIsDestroyedForThat) {
  World world;
  world.spawn({.shape = Circle{1}, .position = {max_coordinate - 100, 0}, .velocity = {1000, 0}});
  const std::vector<Event> events = run(world, 10).events;
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].cause, Cause::out_of_range);
  EXPECT_NEAR(events[0].time_ms, 100, 0.01);
  EXPECT_EQ(world.size(), 0U);
}

TEST(World, EachKindOfBoundsReportsItsEdge) {
  const auto outcome = [](Edge edge) {
    World world({.bounds = Bounds{{0, 0}, {10, 10}, edge}});
    world.spawn(
        {.shape = Box{2, 2}, .position = {5, 5}, .velocity = {8, 1}, .motion = Motion::kinematic});
    return world.predict(1, std::chrono::seconds(1));
  };
  EXPECT_NEAR(outcome(Edge::bounce).state->position.x, 5, 1e-7);
  EXPECT_NEAR(outcome(Edge::bounce).events.at(0).time_ms, 500, 1e-5);
  EXPECT_NEAR(outcome(Edge::wrap).state->position.x, 3, 1e-12);
  EXPECT_NEAR(outcome(Edge::wrap).events.at(0).time_ms, 625, 1e-9);
  EXPECT_EQ(outcome(Edge::destroy).events.at(1).cause, Cause::bounds);
  for (const Edge edge : {Edge::bounce, Edge::wrap, Edge::destroy}) {
    EXPECT_EQ(outcome(edge).events.at(0).type, EventType::edge);
    EXPECT_EQ(outcome(edge).events.at(0).normal, (Vec2{1, 0}));
  }
}

TEST(World, OnHitCanBeNarrowedToLayers) {
  World world;
  world.spawn({.shape = Circle{0.1},
               .velocity = {600, 0},
               .motion = Motion::kinematic,
               .on_hit = {true, {{"ships"}}}});
  world.spawn({.shape = Circle{1}, .position = {3, 0}, .motion = Motion::fixed, .layer = "clouds"});
  world.spawn({.shape = Circle{1}, .position = {7, 0}, .motion = Motion::fixed, .layer = "ships"});
  const std::vector<Event> destroyed = of_type(run(world, 1).events, EventType::destroy);
  ASSERT_EQ(destroyed.size(), 1U);
  EXPECT_EQ(destroyed[0].b, 3U);
  EXPECT_NEAR(destroyed[0].point.x, 5.9, 1e-9);
}

TEST(World, StatsCountWhatTheStepDid) {
  World world;
  world.spawn({.shape = Circle{1}, .motion = Motion::kinematic});
  world.spawn({.shape = Circle{1}, .position = {1, 0}, .motion = Motion::kinematic});
  world.spawn({.shape = Circle{1}, .position = {-1.9, 1.9}, .motion = Motion::kinematic});
  for (int i = 0; i < 200; ++i) {
    world.spawn({.shape = Circle{i < 150 ? 1.0 : 100.0}, .position = {300.0 * i, 900}});
  }
  world.step();
  const StepStats& stats = world.stats();
  EXPECT_EQ(stats.candidates, 2U);
  EXPECT_EQ(stats.exact_tests, 1U);
  EXPECT_EQ(stats.contacts, 1U);
  ASSERT_EQ(stats.levels.size(), 2U);
  EXPECT_EQ(stats.levels[0].entities, 153U);
  EXPECT_EQ(stats.levels[1].entities, 50U);
}

TEST(World, ASpaceIsCurrentWithoutAStepAndThenNeverChanges) {
  World world;
  for (int i = 0; i < 100; ++i) {
    world.spawn({.shape = Circle{1}, .position = {3.0 * i, 0}});
  }
  const Space before = world.space();
  world.apply(SetPosition{1, {0, 50}});
  world.destroy(2);
  EXPECT_EQ(world.space().at({0, 50}), std::vector<EntityId>{1});
  EXPECT_EQ(world.space().cast_ray({{-9, 0}, {99, 0}})->id, 3U);
  EXPECT_EQ(before.cast_ray({{-9, 0}, {99, 0}})->id, 1U);
}

TEST(Snapshot, DamageIsRefusedByName) {
  World world({.gravity = {0, -10}, .bounds = Bounds{{0, 0}, {9, 9}}});
  world.spawn({.shape = Box{1, 1}, .position = {2, 0.5}});
  world.spawn({.shape = Box{1, 1}, .position = {2, 1.5}});
  run(world, 5);
  const Snapshot whole = world.snapshot();
  const auto error_after = [&](const std::function<void(Snapshot&)>& damage) {
    Snapshot snapshot = whole;
    damage(snapshot);
    return error_of([&] { return World::restore(snapshot); });
  };

  EXPECT_EQ(error_after([](Snapshot& s) { s.entities.pop_back(); }), ErrorCode::damaged_data);
  EXPECT_EQ(error_after([](Snapshot& s) { s.entities[1].id = 9; }), ErrorCode::damaged_data);
  EXPECT_EQ(error_after([](Snapshot& s) { s.entities[0].angle = NAN; }), ErrorCode::damaged_data);
  EXPECT_EQ(error_after([](Snapshot& s) { s.settings.bounds.reset(); }), ErrorCode::damaged_data);
  for (std::size_t length = 0; length < whole.engine_state.size(); ++length) {
    EXPECT_EQ(error_after([&](Snapshot& s) { s.engine_state.resize(length); }),
              ErrorCode::damaged_data);
  }
}

}  // namespace
}  // namespace foretick::workloads

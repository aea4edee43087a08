#include <gtest/gtest.h>

#include "foretick/timeline.hpp"
#include "terrain/ground.hpp"

namespace foretick {
namespace {

constexpr EntityId crate_id = 2;

World crate_asleep_on_a_floor() {
  World world = world_on(flat_floor());
  world.spawn({.id = crate_id, .shape = Box{16, 16}, .position = {128, 32}});
  world.spawn({.shape = Circle{6}, .position = {20, 34}, .velocity = {60, 0}});
  run(world, 90);
  EXPECT_TRUE(world.state(crate_id).asleep);
  return world;
}

Bitmap ground_of(const World& world) { return std::get<Mask>(world.spec(ground_id).shape).bitmap; }

Command carve_at(Tick tick) {
  return {.tick = tick, .source = 1, .sequence = 1, .action = Carve{ground_id, {128, 45}, 25}};
}

TEST(Carving, ASleeperFallsWhenItsGroundIsCarved) {
  World world = crate_asleep_on_a_floor();
  const World before = world;
  world.apply(Carve{ground_id, {128, 45}, 25});
  run(world, 30);
  EXPECT_NEAR(world.state(crate_id).position.y, 32 + gravity / 8, 0.1);
  EXPECT_EQ(ground_of(before), Bitmap::from_text(flat_floor()));
}

TEST(Carving, ASleeperFarFromTheDiscKeepsItsBitsAndItsContact) {
  World world = crate_asleep_on_a_floor();
  const EntityState asleep = world.state(crate_id);
  for (int tick = 0; tick < 5; ++tick) {
    world.apply(Carve{ground_id, {400.0 + 30 * tick, 42}, 10});
    for (const Event& event : world.step()) {
      EXPECT_NE(event.b, crate_id);
    }
    ASSERT_EQ(world.state(crate_id), asleep);
  }
}

TEST(Carving, ASleeperThatWasSparedFallsWithTheNextChange) {
  for (const Action& action : {Action(Carve{ground_id, {128, 45}, 25}), Action(Destroy{ground_id}),
                               Action(SetPosition{ground_id, {0, 500}})}) {
    for (const bool is_read_between : {false, true}) {
      World world = crate_asleep_on_a_floor();
      world.apply(Carve{ground_id, {600, 42}, 10});
      if (is_read_between) {
        world = World::restore(world.snapshot());
      }
      world.apply(action);
      run(world, 30);
      EXPECT_NEAR(world.state(crate_id).position.y, 32 + gravity / 8, 0.1);
    }
  }
}

TEST(Carving, ASensorLeansOnNothingAndSleepsOn) {
  World world = world_on(flat_floor());
  const EntityId sensor =
      world.spawn({.shape = Circle{4}, .position = {64, 40}, .gravity_scale = 0, .sensor = true});
  run(world, 60);
  world.apply(Carve{ground_id, {68, 42}, 2});
  world.step();
  EXPECT_TRUE(world.state(sensor).asleep);
}

TEST(Carving, ACarveOfThinAirChangesNothing) {
  World world = crate_asleep_on_a_floor();
  const std::uint64_t hash = world.hash();
  world.apply(Carve{ground_id, {128, 10}, 25});
  EXPECT_EQ(world.hash(), hash);
}

TEST(Carving, ActsInWorldCoordinates) {
  World world;
  world.spawn({.id = ground_id,
               .shape = Mask{Bitmap::from_text({"###", "..."}), 2},
               .position = {10, 20},
               .angle = std::numbers::pi / 2,
               .motion = Motion::kinematic});
  world.apply(Carve{ground_id, {11, 22}, 1});
  world.apply(Fill{ground_id, {9, 18}, 1});
  EXPECT_EQ(ground_of(world), Bitmap::from_text({"##.", "#.."}));
}

TEST(Carving, AMaskMayBecomeEmptyAndBeFilledAgain) {
  World world = crate_asleep_on_a_floor();
  world.apply(Carve{ground_id, {}, 1e9});
  EXPECT_EQ(ground_of(world).solid_count(), 0);
  run(world, 2);

  world.apply(Fill{ground_id, {128, 1e6 + 55}, 1e6});
  run(world, 60);
  EXPECT_NEAR(world.state(crate_id).position.y, 47, 0.05);
}

TEST(Carving, AnOverlapEndsWhenItsPixelsGo) {
  World world = world_on(flat_floor());
  world.spawn({.shape = Circle{1}, .position = {64, 42}, .motion = Motion::kinematic});
  ASSERT_EQ(world.step().size(), 1);
  world.apply(Carve{ground_id, {64, 42}, 3});
  const std::span<const Event> events = world.step();
  ASSERT_EQ(events.size(), 1);
  EXPECT_EQ(events[0].type, EventType::end);
}

TEST(Carving, WhatDoesNotSuitIsRefusedOrSkipped) {
  World world = crate_asleep_on_a_floor();
  const std::uint64_t hash = world.hash();
  EXPECT_THROW(world.apply(Carve{crate_id, {}, 1}), Error);
  EXPECT_THROW(world.apply(Fill{ground_id, {}, -1}), Error);
  EXPECT_THROW(world.apply(SetShape{crate_id, mask_of({"#"})}), Error);
  EXPECT_THROW(world.spawn({.shape = mask_of({"#"})}), Error);
  EXPECT_EQ(world.hash(), hash);

  world.schedule({.action = Fill{crate_id, {}, 1}});
  const std::span<const Event> events = world.step();
  ASSERT_FALSE(events.empty());
  EXPECT_EQ(events[0].cause, Cause::unsuitable);
}

TEST(Carving, ALateCarveRollsBackAndAWithdrawnOneLeavesNoTrace) {
  World plain = crate_asleep_on_a_floor();
  Timeline timeline(plain);
  World carved = plain;
  Command command = carve_at(plain.tick() + 3);
  carved.schedule(command);
  for (int tick = 0; tick < 10; ++tick) {
    timeline.advance();
  }
  run(plain, 70);
  run(carved, 70);
  ASSERT_NE(plain.hash(), carved.hash());

  timeline.submit(command);
  EXPECT_EQ(timeline.hash(std::chrono::seconds(1)), carved.hash());

  command.revision = 1;
  command.action = Withdraw{};
  timeline.submit(command);
  EXPECT_EQ(timeline.hash(std::chrono::seconds(1)), plain.hash());
}

TEST(Carving, ARestoredWorldContinuesBitForBit) {
  World world = crate_asleep_on_a_floor();
  world.apply(Carve{ground_id, {100, 38}, 6});
  world.schedule(carve_at(world.tick() + 20));
  run(world, 10);

  Snapshot snapshot = world.snapshot();
  Bitmap& saved = std::get<Mask>(snapshot.entities[0].shape).bitmap;
  saved = Bitmap::from_packed(saved.width(), saved.height(), saved.packed());
  World restored = World::restore(snapshot);
  for (int tick = 0; tick < 60; ++tick) {
    ASSERT_EQ(restored.hash(), world.hash());
    world.step();
    restored.step();
  }
}

}  // namespace
}  // namespace foretick

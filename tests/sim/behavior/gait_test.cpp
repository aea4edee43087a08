// Jumps, cuts, throws and knock-backs.

#include "behavior/playground.hpp"

namespace foretick::workloads::playground {
namespace {

World standing(double floor_friction = 0.6) {
  World world = with({person({}), wall(50)}, floor_friction);
  run(world, 5);
  return world;
}

/// Ten ticks into a jump at 8, while it walks at 4.
World leaping() {
  World world = standing();
  world.apply(Walk{1, 4});
  world.apply(Jump{1, 8});
  run(world, 10);
  return world;
}

Vec2 velocity_after(World world, const Action& action) {
  world.apply(action);
  world.step();
  return world.state(1).velocity;
}

/// Whether it is reported as skipped, both when it is applied and when it is scheduled.
bool is_skipped(const World& start, const Action& action) {
  World applied = start;
  World scheduled = start;
  applied.apply(action);
  scheduled.schedule({.action = action});
  const std::size_t count = of_type(run(applied, 2).events, EventType::skipped).size();
  EXPECT_EQ(of_type(run(scheduled, 2).events, EventType::skipped).size(), count);
  return count == 1;
}

TEST(Gait, GivingAJumperItsOwnLevelSpeedChangesNothingOfThat) {
  const World world = leaping();
  const double level = world.state(1).velocity.x;
  EXPECT_TRUE(is_near(velocity_after(world, SetVelocity{1, {level, 0}}), {4, -gravity / 60}));
}

TEST(Gait, AThrowCountsTheWalkOnceAndDoesNotEndIt) {
  EXPECT_NEAR(velocity_after(leaping(), SetVelocity{1, {7, 0}}).x, 7, 1e-9);
  EXPECT_NEAR(velocity_after(leaping(), SetVelocity{1, {0, 9}}).x, 4, 1e-9);
}

TEST(Gait, ACutSlowsARiseAndKeepsTheLevelSpeed) {
  EXPECT_TRUE(is_near(velocity_after(leaping(), CutJump{1, 2}), {4, 2 - gravity / 60}));

  World tapped = standing();
  tapped.apply(Jump{1, 8});
  EXPECT_TRUE(is_near(velocity_after(tapped, CutJump{1, 2}), {0, 2 - gravity / 60}));
}

TEST(Gait, AJumpInTheAirStartsAfresh) {
  World falling = leaping();
  run(falling, 60);
  EXPECT_TRUE(is_near(velocity_after(falling, Jump{1, 5, true}), {4, 5 - gravity / 60}));
  EXPECT_TRUE(is_near(velocity_after(standing(), Jump{1, 5, true}), {0, 5 - gravity / 60}));
}

TEST(Gait, ABlowOnTheGroundSkidsAsFarAsFrictionAllows) {
  for (const Action& blow : {Action(KnockBack{1, {6, 0}}), Action(SetVelocity{1, {6, 0}})}) {
    for (const auto& [of_floor, of_pair] : {std::pair{0.6, 0.6}, {0.15, 0.3}}) {
      World world = standing(of_floor);
      world.apply(blow);
      EXPECT_TRUE(run(world, 150).events.empty());
      EXPECT_NEAR(world.state(1).position.x, 6 * 6 / (2 * of_pair * gravity), 0.01);
      EXPECT_EQ(world.state(1).velocity, Vec2{});
    }
  }
}

TEST(Gait, ASlightKnockDoesNotSpoilAJump) {
  World world = standing();
  world.apply(Jump{1, 5});
  EXPECT_NEAR(velocity_after(world, KnockBack{1, {0, 0.01}}).y, 5 - gravity / 60, 1e-9);
  EXPECT_NEAR(velocity_after(world, KnockBack{1, {0, 9}}).y, 9 - gravity / 60, 1e-9);
}

TEST(Gait, AKnockBackFliesAndThenSkids) {
  World world = standing();
  world.apply(KnockBack{1, {-3, 5}});
  run(world, 30);
  EXPECT_TRUE(is_near(world.state(1).position, {-1.5, 0.9 + 1.25}, 0.001));
  run(world, 90);
  EXPECT_NEAR(world.state(1).position.x, -3 - 3 * 3 / (2 * 0.6 * gravity), 0.06);
  EXPECT_NEAR(velocity_after(leaping(), KnockBack{1, {-10, 0}}).x, -6, 1e-9);
}

TEST(Gait, AWallEndsASkid) {
  World world = standing(0);
  world.apply(KnockBack{1, {100, 0}});
  run(world, 40);
  world.destroy(2);
  run(world, 10);
  EXPECT_NEAR(world.state(1).position.x, 49.6, 0.01);
}

TEST(Gait, ABeltCarriesItWhetherItStandsWalksOrJumps) {
  World world = standing();
  world.apply(SetMaterial{.id = floor_id, .surface_speed = 2});
  run(world, 60);
  EXPECT_NEAR(world.state(1).position.x, 2, 1e-9);
  EXPECT_TRUE(is_near(velocity_after(world, Walk{1, -3}), {-1, 0}));
  EXPECT_TRUE(is_near(velocity_after(world, Jump{1, 5}), {2, 5 - gravity / 60}));

  world.apply(SetMaterial{.id = floor_id, .surface_speed = 100});
  run(world, 60);
  EXPECT_NEAR(world.state(1).position.x, 49.6, 0.01);
  EXPECT_EQ(world.state(1).velocity, Vec2{});
}

TEST(Gait, ABeltCarriesItUpASlope) {
  World world = with({person({0, 5.3}),
                      {.shape = Box{10, 0.2},
                       .position = {0, 5},
                       .angle = 0.3,
                       .motion = Motion::fixed,
                       .surface_speed = 2}});
  run(world, 30);
  const Vec2 start = world.state(1).position;
  run(world, 60);
  const Vec2 way = polar(2, 0.3);
  EXPECT_TRUE(is_near(world.state(1).position, {start.x + way.x, start.y + way.y}, 0.001));
  EXPECT_TRUE(is_near(world.state(1).velocity, way));
}

TEST(Gait, EachPartOfTheGroundCarriesAndSlowsItByItsOwnMaterial) {
  const Compound ground{{{.shape = Box{4, 1}, .surface_speed = 2},
                         {.shape = Box{20, 1}, .position = {12, 0}, .friction = 0.15}}};
  World world =
      with({person({0, 3.5}), {.shape = ground, .position = {0, 3}, .motion = Motion::fixed}});
  run(world, 120);
  const double start = world.state(1).position.x;
  EXPECT_NEAR(start, 2, 0.45);

  world.apply(SetPosition{1, {5, 4.4}});
  run(world, 5);
  world.apply(KnockBack{1, {6, 0}});
  run(world, 150);
  EXPECT_NEAR(world.state(1).position.x, 5 + 6 * 6 / (2 * 0.3 * gravity), 0.01);
}

TEST(Gait, ASnapshotKeepsASkidAndAJumpThatIsDue) {
  World world = leaping();
  world.apply(KnockBack{1, {-9, 0}});
  world.apply(Jump{1, 3, true});
  World restored = World::restore(world.snapshot());
  EXPECT_EQ(run(restored, 120).hashes, run(world, 120).hashes);
}

TEST(Gait, WhatCannotActIsSkipped) {
  EXPECT_TRUE(is_skipped(leaping(), Jump{1, 5}));
  EXPECT_TRUE(is_skipped(leaping(), CutJump{1, 20}));
  EXPECT_TRUE(is_skipped(standing(), CutJump{1, 0}));
  EXPECT_TRUE(is_skipped(standing(), Drop{1}));
  EXPECT_TRUE(is_skipped(standing(), ApplyImpulse{1, {12, 12}}));
  EXPECT_TRUE(is_skipped(standing(), CutJump{floor_id, 0}));
  EXPECT_TRUE(is_skipped(standing(), KnockBack{floor_id, {1, 0}}));

  EXPECT_FALSE(is_skipped(leaping(), Jump{1, 5, true}));
  EXPECT_FALSE(is_skipped(leaping(), CutJump{1, 0}));
  EXPECT_FALSE(is_skipped(with({person({})}), Jump{1, 5}));
}

}  // namespace
}  // namespace foretick::workloads::playground

// What characters do to dynamic bodies, and those to them.

#include "behavior/playground.hpp"

namespace foretick::workloads::playground {
namespace {

double speed_of(const World& world, EntityId id) {
  const Vec2 velocity = world.state(id).velocity;
  return std::hypot(velocity.x, velocity.y);
}

/// A character, then two crates that are `gap` short of a wall.
World crates_by_a_wall(std::optional<double> push_force, double gap) {
  return with({person({-1, 0}, {.walk = 6, .push_force = push_force}),
               {.shape = Box{1.2, 1.2}, .position = {0.6, 0.6}},
               {.shape = Box{1.2, 1.2}, .position = {1.8, 0.6}},
               wall(2.4 + gap)});
}

void expect_crates_to_stop_at_the_wall(World& world, double gap) {
  for (int tick = 0; tick < 120; ++tick) {
    checked_step(world);
    ASSERT_LT(std::max(speed_of(world, 2), speed_of(world, 3)), 6.3) << "tick " << tick;
    ASSERT_LT(world.state(3).position.x, 1.8 + gap + 0.02) << "tick " << tick;
  }
  EXPECT_TRUE(is_near(world.state(2).position, {0.6 + gap, 0.6}, 0.03));
  EXPECT_TRUE(is_near(world.state(3).position, {1.8 + gap, 0.6}, 0.03));
}

TEST(Pushing, WithoutALimitItWadesThroughJammedCratesAndLaunchesNone) {
  for (const double gap : {0.0, 0.33, 1.0, 2.07}) {
    SCOPED_TRACE(gap);
    World world = crates_by_a_wall({}, gap);
    expect_crates_to_stop_at_the_wall(world, gap);
    EXPECT_NEAR(world.state(1).position.x, 2 + gap, 0.01);
  }
}

TEST(Pushing, WithALimitJammedCratesStopIt) {
  for (const double force : {40.0, 400.0, 1e9}) {
    for (const double gap : {0.0, 1.0}) {
      SCOPED_TRACE(testing::Message() << force << ", " << gap);
      World world = crates_by_a_wall(force, gap);
      expect_crates_to_stop_at_the_wall(world, gap);
      EXPECT_NEAR(world.state(1).position.x, gap - 0.4, 0.05);
      EXPECT_LT(speed_of(world, 1), 0.05);
    }
  }
}

TEST(Pushing, ASnapshotKeepsWhatItIsWadingThrough) {
  World world = crates_by_a_wall({}, 0);
  run(world, 12);
  World restored = World::restore(world.snapshot());
  EXPECT_EQ(run(restored, 60).hashes, run(world, 60).hashes);
}

TEST(Pushing, WithoutALimitItPushesAnyMassAtFullSpeed) {
  World world = with({person({-0.9, 0}, {.walk = 3}), crate(0, 1e6), crate(1, 1e7)});
  run(world, 60);
  EXPECT_NEAR(world.state(1).velocity.x, 3, 1e-6);
  EXPECT_NEAR(world.state(1).position.x, 2.1, 3.0 / 60);
  EXPECT_NEAR(world.state(3).position.x, 4, 0.1);
}

TEST(Pushing, ItsForceAcceleratesACrateUpToItsOwnSpeed) {
  World world = with({person({-0.9, 0}, {.walk = 4, .push_force = 100}), crate(0, 50)}, 0);
  run(world, 60);
  EXPECT_NEAR(world.state(2).velocity.x, 100.0 / 50, 0.05);
  EXPECT_NEAR(world.state(1).velocity.x, 100.0 / 50, 0.05);
  EXPECT_NEAR(world.state(2).position.x - world.state(1).position.x, 0.9, 0.02);
  run(world, 120);
  EXPECT_NEAR(world.state(2).velocity.x, 4, 0.02);
}

TEST(Pushing, ACrateMovesOnlyIfTheForceBeatsItsFriction) {
  const double friction = 0.6 * 20 * gravity;
  for (const double restitution : {0.0, 0.8}) {
    const auto speed_under = [&](double force, double& moved) {
      EntitySpec box = crate(0, 20);
      box.restitution = restitution;
      World world = with({person({-2, 0}, {.walk = 4, .push_force = force}), box});
      run(world, 180);
      moved = world.state(2).position.x;
      EXPECT_NEAR(moved - world.state(1).position.x, 0.9, 0.03);
      return world.state(2).velocity.x;
    };
    double moved = 0;
    EXPECT_NEAR(speed_under(0.9 * friction, moved), 0, 0.01);
    EXPECT_NEAR(moved, 0, 0.01);
    EXPECT_NEAR(speed_under(1.1 * friction, moved), 0.1 * friction / 20 * 2.72, 0.2);
    EXPECT_NEAR(speed_under(4 * friction, moved), 4, 0.1);
  }
}

TEST(Pushing, WithNoForceItWalksUpToACrateAndStops) {
  World world = with({person({-2, 0}, {.walk = 4, .push_force = 0}), crate(0, 1)});
  run(world, 60);
  EXPECT_NEAR(world.state(1).position.x, -0.9, 0.01);
  EXPECT_NEAR(world.state(2).position.x, 0, 0.001);
}

TEST(Pushing, ItJumpsUpTheSideOfWhatItCannotPush) {
  World world = with({person({-1, 0}, {.walk = 1, .push_force = 10}), crate(0, 100)});
  run(world, 30);
  world.apply(Jump{1, 6});
  run(world, 80);
  EXPECT_NEAR(world.state(1).position.y, 1.9, 0.01);
  EXPECT_NEAR(world.state(2).position.x, 0, 0.01);
}

TEST(Pushing, ANegativeForceIsRefused) {
  EXPECT_EQ(error_of([] { with({person({}, {.push_force = -1})}); }), ErrorCode::invalid_argument);
}

EntitySpec heavy_person(Vec2 feet, double walk = 0) {
  EntitySpec spec = person(feet, {.step_height = 0.2, .walk = walk, .has_weight = true});
  spec.mass = 70;
  return spec;
}

TEST(Weight, ItTipsASeesaw) {
  for (const bool has_weight : {false, true}) {
    EntitySpec rider = heavy_person({2, 1.1});
    rider.character.has_weight = has_weight;
    World world = with({rider,
                        {.shape = Box{6, 0.2}, .position = {0, 1}, .mass = 20},
                        {.shape = Box{0.2, 0.9}, .position = {0, 0.45}, .motion = Motion::fixed}});
    run(world, 30);
    EXPECT_EQ(world.state(2).angle < -0.1, has_weight);
  }
}

TEST(Weight, ItRidesAHingedPlankDownToTheFloor) {
  World world =
      with({heavy_person({2, 1.3}), {.shape = Box{6, 0.2}, .position = {0, 1}, .mass = 5}});
  world.add_joint({.b = 2, .kind = Revolute{}});
  run(world, 15);
  for (int tick = 0; tick < 120; ++tick) {
    checked_step(world);
    ASSERT_EQ(world.state(1).grounded, true) << "tick " << tick;
  }
  EXPECT_NEAR(3 * std::sin(-world.state(2).angle) + 0.1 * std::cos(world.state(2).angle), 1, 0.02);
}

/// Ten planks of 4 kg, hinged in a shallow V from (0, 5) to (10, 5). Joints 1 and 11 hold its ends.
World bridge(const EntitySpec& walker) {
  World world = with({walker});
  const auto hinge = [](int i) { return Vec2{1.0 * i, 5 - 0.15 * std::min(i, 10 - i)}; };
  EntityId last = 0;
  for (int i = 0; i < 10; ++i) {
    const EntityId plank = world.spawn({.shape = Box{1, 0.2},
                                        .position = {i + 0.5, (hinge(i).y + hinge(i + 1).y) / 2},
                                        .angle = std::atan(hinge(i + 1).y - hinge(i).y),
                                        .mass = 4,
                                        .linear_damping = 2});
    world.add_joint({.a = last, .b = plank, .anchor = hinge(i), .kind = Revolute{}});
    last = plank;
  }
  world.add_joint({.b = last, .anchor = hinge(10), .kind = Revolute{}});
  return world;
}

TEST(Weight, APlankOnTwoSpringyRopesSagsInProportionToTheLoad) {
  const auto settle = [](bool has_weight) {
    EntitySpec rider = heavy_person({0, 3.1});
    rider.character.has_weight = has_weight;
    World world = with({rider, {.shape = Box{4, 0.2}, .position = {0, 3}, .mass = 10}});
    for (const double x : {-2.0, 2.0}) {
      world.add_joint({.b = 2,
                       .anchor_a = Vec2{x, 8},
                       .anchor_b = Vec2{x, 0},
                       .kind = Distance{.spring = JointSpring{2, 1}}});
    }
    run(world, 300);
    EXPECT_EQ(world.state(1).grounded, true);
    return world.state(2).position.y;
  };
  const double sag = 3 - settle(false);
  EXPECT_GT(sag, 0.01);
  EXPECT_NEAR((3 - settle(true)) / sag, (70 + 10) / 10.0, 0.1);
}

TEST(Weight, ABridgeCarriesIt) {
  World world = bridge(heavy_person({5, 4.45}));
  run(world, 600);
  const JointState end = world.joint_state(1);
  const Vec2 way{world.joint_state(2).anchor_a.x, world.joint_state(2).anchor_a.y - 5};

  // By moments about the far hinge of the first plank, the end holds up half of everything.
  const double lift = (70 + 40) * gravity / 2;
  const double pull = (lift - 4 * gravity / 2) * way.x / -way.y;
  EXPECT_NEAR(end.force, std::hypot(lift, pull), 0.03 * end.force);
  EXPECT_EQ(world.state(1).grounded, true);
}

TEST(Weight, ItWalksAcrossABridge) {
  World world = bridge(heavy_person({0.6, 5.1}, 3));
  run(world, 20);
  for (int tick = 0; tick < 150; ++tick) {
    checked_step(world);
    ASSERT_GT(world.state(1).position.y, 4.9) << "tick " << tick;
    ASSERT_LT(std::abs(world.state(1).velocity.y), 3) << "tick " << tick;
  }
  EXPECT_NEAR(world.state(1).position.x, 0.6 + 3 * 170.0 / 60, 0.4);
}

TEST(Weight, ItStandsStillOnALightCrate) {
  World world = with({heavy_person({0.1, 1.5}), crate(0, 1)});
  run(world, 300);
  EXPECT_TRUE(is_near(world.state(1).position, {0.1, 1.9}, 0.02));
  EXPECT_TRUE(is_near(world.state(2).position, {0, 0.5}, 0.02));
}

}  // namespace
}  // namespace foretick::workloads::playground

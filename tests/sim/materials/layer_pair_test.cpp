#include <gtest/gtest.h>

#include "materials/scenes.hpp"

namespace foretick::workloads {
namespace {

constexpr Settings constant_settings{.tick_rate = 50};
static_assert(constant_settings.layer_pairs.empty());

TEST(LayerPairs, ABallMeetsACushionAndABallEachInItsOwnWay) {
  World world({.layer_pairs = {{"cushion", "ball", 0.5, 0}}});
  world.spawn(
      {.shape = Box{2, 9}, .position = {6, 0}, .motion = Motion::fixed, .layer = "cushion"});
  EntitySpec ball{.shape = Circle{0.5}, .velocity = {10, 0}, .restitution = 1, .layer = "ball"};
  const EntityId first = world.spawn(ball);
  ball.position = {3, 0};
  ball.velocity = {};
  const EntityId second = world.spawn(ball);

  run(world, 24);
  EXPECT_NEAR(world.state(first).velocity.x, 0, 1e-12);
  EXPECT_NEAR(world.state(second).velocity.x, -5, 1e-12);
}

TEST(LayerPairs, FrictionHoldsInTheSolverAndOnlyForItsPair) {
  World world = with_floor({.friction = 0.5, .layer = "ice"}, {{"skate", "ice", {}, 0.1}});
  const auto slide = [&](double x, const char* layer) {
    return world.spawn({.shape = Box{1, 1},
                        .position = {x, 0.5},
                        .velocity = {6, 0},
                        .friction = 0.5,
                        .layer = layer});
  };
  const EntityId skate = slide(10, "skate");
  const EntityId boot = slide(0, "boot");
  run(world, 60);
  EXPECT_NEAR(world.state(skate).velocity.x, 5, 0.02);
  EXPECT_NEAR(world.state(boot).velocity.x, 1, 0.02);
}

TEST(LayerPairs, DeadBodiesOfOneGroupBounceIfTheirLayersSaySo) {
  World world = with_floor({.friction = 0}, {{"puck", "puck", 1, {}}});
  const auto puck = [&](double x, double speed) {
    return world.spawn({.shape = Box{1, 1},
                        .position = {x, 1.5},
                        .velocity = {speed, 0},
                        .friction = 0,
                        .layer = "puck"});
  };
  world.spawn({.shape = Box{20, 1}, .position = {0, 0.5}, .density = 10, .friction = 0});
  const EntityId striker = puck(-3, 4);
  const EntityId struck = puck(0, 0);
  run(world, 45);
  EXPECT_NEAR(world.state(striker).velocity.x, 0, 0.05);
  EXPECT_NEAR(world.state(struck).velocity.x, 4, 0.05);
}

TEST(LayerPairs, AreHashedInAnyOrderAndSaved) {
  const World world({.layer_pairs = {{"a", "b", 0.5, {}}, {"c", "c", {}, 1}}});
  EXPECT_EQ(world.hash(), World({.layer_pairs = {{"c", "c", {}, 1}, {"b", "a", 0.5, {}}}}).hash());
  EXPECT_NE(world.hash(), World({.layer_pairs = {{"a", "b", {}, 0.5}, {"c", "c", {}, 1}}}).hash());
  EXPECT_EQ(World::restore(world.snapshot()).hash(), world.hash());
}

TEST(LayerPairs, BadOnesAreRefusedByName) {
  const auto field_for = [](std::vector<LayerPair> pairs) {
    return refused_field([&] { (void)World({.layer_pairs = pairs}); });
  };
  EXPECT_EQ(field_for({{"a", "b"}, {"a", "c", 1.5}}), "layer_pairs[1].restitution");
  EXPECT_EQ(field_for({{"a", "b"}, {"b", "a"}}), "layer_pairs[1]");
  EXPECT_EQ(field_for(std::vector<LayerPair>(4097)), "layer_pairs");
}

}  // namespace
}  // namespace foretick::workloads

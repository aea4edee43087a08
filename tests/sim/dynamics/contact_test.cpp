// What people expect of contacts, beyond the sizes of the end-to-end cases.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "workloads/crowds.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

/// Entity 1 is a floor whose top is at y = 0.
World on_ground(double gravity = 10, double size = 1) {
  World world({.gravity = {0, -gravity}});
  world.spawn(parts::wall(Box{200 * size, 2 * size}, {0, -size}));
  return world;
}

bool all_asleep(const World& world) {
  return std::ranges::all_of(
      world.states(), [](const EntityState& state) { return state.id == 1 || state.asleep; });
}

TEST(Tower, OfPostsAndPlanksFallsAsleepStanding) {
  World world = on_ground();
  for (int storey = 0; storey < 7; ++storey) {
    for (const double x : {-0.7, 0.7}) {
      world.spawn({.shape = Box{0.4, 2}, .position = {x, 2.1 * storey + 1}});
    }
    world.spawn({.shape = Box{2, 0.1}, .position = {0, 2.1 * storey + 2.05}});
  }
  run(world, 180);
  EXPECT_TRUE(all_asleep(world));
  EXPECT_NEAR(world.state(22).position.x, 0, 0.001);
  EXPECT_NEAR(world.state(22).position.y, 14.65, 0.01);
}

TEST(Tower, OfBlocksStandsAndSleepsAtAnyScale) {
  for (const auto& [size, gravity] :
       {std::pair(0.02, 10.0), {0.05, 10}, {0.2, 10}, {1, 10}, {16, 980}, {8, 2000}}) {
    for (const int height : {5, 10, 15, 20}) {
      World world = on_ground(gravity, size);
      Random random(static_cast<std::uint64_t>(height));
      EntityId top = 0;
      for (int row = 0; row < height; ++row) {
        top = world.spawn({.shape = Box{size, size},
                           .position = {size * random.uniform(-0.03, 0.03), size * (row + 0.5)}});
      }
      const Vec2 placed = world.state(top).position;
      run(world, 600);
      SCOPED_TRACE(testing::Message() << height << " blocks of " << size);
      EXPECT_TRUE(all_asleep(world));
      EXPECT_NEAR(world.state(top).position.x, placed.x, 0.1 * size);
      EXPECT_NEAR(world.state(top).position.y, placed.y, 0.1 * size);
    }
  }
}

/// Spawns touching columns, which are centred on x = 0.
void add_wall(World& world, int columns, int rows, double size) {
  for (const Vec2 point :
       parts::lattice(columns, rows, {size * (1 - columns) / 2, size / 2}, {size, size})) {
    world.spawn({.shape = Box{size, size}, .position = point});
  }
}

TEST(Tower, AWallOfTouchingColumnsStandsAndSleepsAtAnyScale) {
  for (const auto& [size, gravity] : {std::pair(0.03, 10.0), {0.05, 10}, {1, 10}, {16, 1000}}) {
    World world = on_ground(gravity, size);
    add_wall(world, 10, 12, size);
    const std::vector<EntityState> placed = world.states();
    run(world, 200);
    EXPECT_TRUE(all_asleep(world)) << size;
    for (const EntityState& state : placed) {
      ASSERT_NEAR(world.state(state.id).position.x, state.position.x, 0.1 * size) << state;
    }
  }
}

TEST(NoRestitution, ASlabStaysDownOnTheWallThatItLandsOn) {
  for (const auto& [columns, rows] : {std::pair(4, 8), {10, 10}}) {
    for (const double density : {20.0, 300.0}) {
      World world = on_ground();
      add_wall(world, columns, rows, 1);
      const EntityId slab = world.spawn({.shape = Box{static_cast<double>(columns), 1},
                                         .position = {0, rows + 5.5},
                                         .density = density});
      run(world, 60);
      for (Tick tick = 0; tick < 30; ++tick) {
        world.step();
        ASSERT_NEAR(world.state(slab).position.y, rows + 0.5, 0.05)
            << columns << " by " << rows << ", " << density << ", tick " << tick;
      }
    }
  }
}

// Friction takes 0.25 of the speed at which it lands, and then slows it as it slides.
TEST(NoRestitution, ABoxThatLandsFlatSlidesOnLevel) {
  for (const double x : {0.0, 0.2, 0.45, 0.7}) {
    World world({.gravity = {0, -10}});
    const EntityId box =
        world.spawn({.shape = Box{1, 1}, .position = {x, 3}, .velocity = {9, 0}, .friction = 0.25});
    for (int i = 0; i < 12; ++i) {
      world.spawn({.shape = Box{1, 1},
                   .position = {i + 0.5, -0.5},
                   .motion = Motion::fixed,
                   .friction = 0.25});
    }
    run(world, 60);
    EXPECT_NEAR(world.state(box).velocity.x, 9 - 0.25 * 10, 0.05) << x;
    EXPECT_NEAR(world.state(box).angle, 0, 1e-3) << x;
  }
}

TEST(Overlap, BoxesOnOneSpotAreNotLaunched) {
  for (const int count : {10, 24, 50}) {
    World world = on_ground();
    for (int i = 0; i < count; ++i) {
      world.spawn({.shape = Box{1, 1}, .position = {0, 2}});
    }
    for (Tick tick = 0; tick < 200; ++tick) {
      world.step();
      for (const EntityState& state : world.states()) {
        ASSERT_LT(state.position.y, 2 + count) << "higher than one column of all, at tick " << tick;
      }
    }
  }
}

TEST(NoRestitution, AWeightStaysDownOnTheStackThatItLandsOn) {
  for (const int height : {1, 3, 6}) {
    for (const double mass : {1.0, 10.0, 100.0, 1000.0}) {
      for (const double drop : {0.3, 5.0, 30.0}) {
        World world = on_ground();
        for (int row = 0; row < height; ++row) {
          world.spawn({.shape = Box{1, 1}, .position = {0, row + 0.5}, .mass = 1});
        }
        const EntityId weight =
            world.spawn({.shape = Box{1, 1}, .position = {0, height + 0.5 + drop}, .mass = mass});
        run(world, static_cast<Tick>(60 * std::sqrt(drop / 5)) + 1);
        for (Tick tick = 0; tick < 40; ++tick) {
          world.step();
          ASSERT_NEAR(world.state(weight).position.y, height + 0.5, 0.05)
              << mass << " from " << drop << " on " << height << ", tick " << tick;
          ASSERT_LT(world.state(weight).velocity.y, 0.3)
              << mass << " from " << drop << " on " << height << ", tick " << tick;
        }
      }
    }
  }
}

TEST(NoRestitution, ARowSharesTheMomentumOfWhatStrikesIt) {
  for (const int length : {3, 20, 40, 60}) {
    for (const double speed : {0.2, 10.0, 200.0}) {
      World world;
      world.spawn({.shape = Box{1, 1},
                   .position = {-1 - speed / 10, 0},
                   .velocity = {speed, 0},
                   .mass = 20});
      for (int i = 0; i < length; ++i) {
        world.spawn({.shape = Box{1, 1}, .position = {static_cast<double>(i), 0}, .mass = 1});
      }
      run(world, 60);
      const double shared = speed * 20 / (20 + length);
      for (const EntityState& state : world.states()) {
        ASSERT_NEAR(state.velocity.x / shared, 1, 0.03)
            << length << " at " << speed << ": " << state;
      }
    }
  }
}

TEST(NoRestitution, AnAnvilStopsOnABallUnderAPlank) {
  World world = on_ground();
  const EntityId ball = world.spawn({.shape = Circle{0.25}, .position = {0, 0.25}, .mass = 0.2});
  world.spawn({.shape = Box{2, 0.2}, .position = {0, 0.6}, .mass = 0.2});
  const EntityId anvil =
      world.spawn({.shape = Box{1, 1}, .position = {0, 2.2}, .velocity = {0, -19.5}, .mass = 50});
  run(world, 6);
  EXPECT_NEAR(world.state(anvil).position.y, 1.2, 0.01);
  EXPECT_NEAR(world.state(anvil).velocity.y, 0, 0.1);
  EXPECT_NEAR(world.state(ball).position.y, 0.25, 0.01);
}

TEST(NoRestitution, AShotDoesNotReachThroughAWallToACrateBehindIt) {
  for (const double restitution : {0.0, 0.5}) {
    World world = on_ground();
    const EntityId crate = world.spawn({.shape = Box{1, 1}, .position = {0.6, 0.5}});
    world.spawn({.shape = Box{0.02, 4},
                 .position = {0, 2},
                 .motion = Motion::fixed,
                 .restitution = restitution});
    run(world, 5);
    world.spawn({.shape = Circle{0.1}, .position = {-2, 0.5}, .velocity = {300, 0}, .mass = 5});
    run(world, 5);
    EXPECT_NEAR(world.state(crate).position.x, 0.6, 1e-6);
  }
}

TEST(OneInstant, ARackBreaksSymmetricallyAndKeepsItsEnergy) {
  for (const int rows : {2, 3, 5}) {
    World world;
    world.spawn(parts::elastic(Circle{0.5}, {-3, 0}, {8, 0}));
    for (int row = 0; row < rows; ++row) {
      for (int place = 0; place <= row; ++place) {
        world.spawn(parts::elastic(Circle{0.5}, {row * std::sqrt(0.75), place - row / 2.0}, {}));
      }
    }
    run(world, 40);

    const std::vector<EntityState> states = world.states();
    double energy = 0;
    for (const EntityState& state : states) {
      const auto mirrors = [&](const EntityState& other) {
        return std::hypot(other.position.x - state.position.x,
                          other.position.y + state.position.y) < 1e-6;
      };
      EXPECT_TRUE(std::ranges::any_of(states, mirrors)) << rows << " rows: " << state;
      energy += state.velocity.x * state.velocity.x + state.velocity.y * state.velocity.y;
    }
    EXPECT_NEAR(energy, 64, 1e-9);
  }
}

TEST(OneInstant, APlankBouncesLevelOffAnyNumberOfTiles) {
  for (const int tiles : {2, 5, 24, 60}) {
    World world;
    const EntityId plank = world.spawn({.shape = Box{tiles - 0.5, 0.5},
                                        .position = {(tiles - 1) / 2.0, 2},
                                        .velocity = {0, -7},
                                        .restitution = 0.5});
    for (int i = 0; i < tiles; ++i) {
      world.spawn(parts::wall(Box{1, 1}, {static_cast<double>(i), 0}));
    }
    run(world, 20);
    EXPECT_NEAR(world.state(plank).velocity.y, 3.5, 1e-6) << tiles;
    EXPECT_NEAR(world.state(plank).angular_velocity, 0, 1e-6) << tiles;
  }
}

TEST(InnerEdges, DoNotSlowWhatSlidesOverADynamicShape) {
  Compound deck;
  for (int i = 0; i < 12; ++i) {
    deck.parts.push_back({Box{1, 1}, {i - 5.5, 0}});
  }
  for (const Shape& shape : {Shape(Box{0.6, 0.6}), Shape(Circle{0.3})}) {
    World world = on_ground();
    world.spawn({.shape = deck, .position = {0, 0.5}});
    const EntityId slider =
        world.spawn({.shape = shape, .position = {-5, 1.3}, .velocity = {5, 0}, .friction = 0});
    run(world, 110);
    EXPECT_NEAR(world.state(slider).velocity.x, 5, 0.01) << shape.index();
    EXPECT_NEAR(world.state(slider).position.y, 1.3, 0.005) << shape.index();
  }
}

TEST(InnerEdges, DoNotHoldWhatStartsInsideAFloor) {
  for (const Shape& shape : {Shape(Box{1, 1}), Shape(Circle{0.5})}) {
    for (const double depth : {0.2, 0.6, 1.3}) {
      for (const double x : {0.0, 0.01, 0.3, 0.55}) {
        World world({.gravity = {0, -10}});
        const EntityId body = world.spawn({.shape = shape, .position = {x, 0.5 - depth}});
        for (const double middle : {-6.0, -2.0, 2.0, 6.0}) {
          world.spawn(parts::wall(Box{4, 4}, {middle, -2}));
        }
        run(world, 120);
        EXPECT_NEAR(world.state(body).position.y, 0.5, 0.01)
            << shape.index() << " at " << x << ", " << depth << " deep";
        EXPECT_NEAR(world.state(body).position.x, x, 0.6)
            << shape.index() << " at " << x << ", " << depth << " deep";
      }
    }
  }
}

}  // namespace
}  // namespace foretick::workloads

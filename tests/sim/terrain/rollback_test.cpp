// A level where sleepers, crates, lifts and characters depend on each other far more often than in
// a random world.

#include <gtest/gtest.h>

#include "foretick/timeline.hpp"
#include "terrain/ground.hpp"
#include "workloads/random.hpp"
#include "workloads/seeds.hpp"

namespace foretick {
namespace {

constexpr std::size_t scene_count = 6;

/// Each scene has these, in this order of id.
enum class Role : std::uint8_t { crate, ball, lift, rider, climber, count };

EntityId id_in(std::size_t scene, Role role) {
  return 2 + scene * static_cast<std::size_t>(Role::count) + static_cast<std::size_t>(role);
}

World busy_level() {
  World world = world_on(flat_floor());
  const auto add_character = [&](Vec2 position) {
    world.spawn({.shape = Box{8, 16},
                 .position = position,
                 .motion = Motion::character,
                 .character = {0.9, 4}});
  };
  for (std::size_t scene = 0; scene < scene_count; ++scene) {
    const double x = 60 + 160 * static_cast<double>(scene);
    world.spawn({.shape = Box{16, 16}, .position = {x, 32}});
    world.spawn({.shape = Circle{6}, .position = {x + 40, 34}});
    world.spawn({.shape = Box{40, 4}, .position = {x + 70, 0}, .motion = Motion::kinematic});
    add_character({x + 70, -11});
    add_character({scene % 2 == 0 ? x : x - 30, 15});
  }
  // Enough bystanders that a repair is worth making sparsely.
  for (int i = 0; i < 600; ++i) {
    world.spawn({.shape = Circle{1},
                 .position = {5.0 * i, -5000},
                 .velocity = {1, 0},
                 .motion = Motion::kinematic});
  }
  run(world, 60);
  return world;
}

Action some_action(workloads::Random& random) {
  const std::size_t scene = random.below(scene_count);
  const EntityId walker = id_in(scene, random.below(2) == 0 ? Role::rider : Role::climber);
  const Vec2 spot{random.uniform(0, 1000), random.uniform(35, 45)};
  switch (random.below(8)) {
    case 0:
      return Carve{ground_id, spot, random.uniform(2, 12)};
    case 1:
      return Fill{ground_id, spot, random.uniform(2, 6)};
    case 2:
      return SetVelocity{id_in(scene, Role::lift), random.velocity(40)};
    case 3:
      return SetBehaviors{id_in(scene, Role::lift), {Seek{{id_in(scene, Role::ball)}, 30, 5}}};
    case 4:
      return SetVelocity{id_in(scene, random.below(2) == 0 ? Role::crate : Role::ball),
                         random.velocity(80)};
    case 5:
      return Jump{walker, 250};
    default:
      return Walk{walker, random.normal(60)};
  }
}

TEST(Level, LateCommandsGiveTheBitsOfPunctualOnes) {
  const World start = busy_level();
  std::size_t sparse_ticks = 0;
  for (std::uint64_t seed = 1; seed <= workloads::seed_count(4); ++seed) {
    workloads::Random random(seed);
    World punctual = start;
    Timeline timeline(start, {.past = Ticks{8}, .future = Ticks{8}});
    for (std::uint64_t sequence = 1; sequence <= 40; ++sequence) {
      const Tick tick = timeline.first_tick() + static_cast<Tick>(random.below(8));
      const Command command{tick, 1, sequence, 0, some_action(random)};
      punctual.schedule(command);
      sparse_ticks += timeline.submit(command).stats.sparse_ticks;
      timeline.advance();
      timeline.advance();
    }
    run(punctual, 88);
    ASSERT_EQ(timeline.hash(Ticks{8}), punctual.hash()) << "seed " << seed;
  }
  EXPECT_GT(sparse_ticks, 1000U);
}

}  // namespace
}  // namespace foretick

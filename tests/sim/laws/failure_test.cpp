// Law 7: a failure changes nothing.

#include <gtest/gtest.h>

#include <cmath>

#include "foretick/timeline.hpp"
#include "workloads/random_world.hpp"
#include "workloads/seeds.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

TEST(Failure, RefusedCallsLeaveNoTrace) {
  for (std::uint64_t seed = 1; seed <= seed_count(8); ++seed) {
    RandomWorld random(seed, 50);
    World world = random.scenario(30).world();
    run(world, 10);
    World untouched = world;
    const EntityId id = world.states().front().id;
    const std::vector<Command> half_bad = {random.command(12), {.action = SetAngle{id, NAN}}};
    const std::vector<Command> half_late = {{.action = Destroy{id}}, random.command(9)};

    EXPECT_EQ(error_of([&] { world.spawn({.shape = Circle{-1}}); }), ErrorCode::invalid_argument);
    EXPECT_EQ(error_of([&] { world.spawn({.id = id, .shape = Circle{1}}); }),
              ErrorCode::already_exists);
    EXPECT_EQ(error_of([&] { world.destroy(99999); }), ErrorCode::not_found);
    EXPECT_EQ(error_of([&] { world.apply(SetShape{id, Box{1, 0}}); }), ErrorCode::invalid_argument);
    EXPECT_EQ(error_of([&] { world.schedule(half_bad); }), ErrorCode::invalid_argument);
    EXPECT_EQ(error_of([&] { world.schedule(half_late); }), ErrorCode::too_late);

    EXPECT_TRUE(world.snapshot() == untouched.snapshot());
    EXPECT_TRUE(run(world, 20) == run(untouched, 20));
  }
}

TEST(Failure, AStepThatHitsALimitCanBeTakenAgain) {
  for (std::uint64_t seed = 1; seed <= seed_count(8); ++seed) {
    World world = RandomWorld(seed, 200).scenario(30).world();
    run(world, 3);
    World untouched = world;

    for (const Limits& limits :
         {Limits{.max_entities = 9}, Limits{.max_contacts = 1}, Limits{.max_candidates = 1}}) {
      world.set_options({.limits = limits});
      EXPECT_EQ(error_of([&] { world.step(); }), ErrorCode::limit_exceeded);
      EXPECT_TRUE(world.snapshot() == untouched.snapshot());
    }
    world.set_options({});
    EXPECT_TRUE(run(world, 20) == run(untouched, 20));
  }
}

TEST(Failure, ARollbackThatWouldBreakThePastIsRefused) {
  World world({}, {.limits = {.max_entities = 1}});
  world.spawn({.shape = Circle{1}, .velocity = {1, 0}});
  Timeline timeline(world, {.past = Ticks{5}, .future = Ticks{5}});
  timeline.advance();
  timeline.advance();
  const Snapshot before = timeline.world(Ticks{-2}).snapshot();
  const std::uint64_t future = timeline.hash(Ticks{5});

  const std::vector<Command> batch = {{.tick = 0, .action = SetVelocity{1, {0, 9}}},
                                      {.tick = 1, .action = Spawn{{.shape = Circle{1}}}}};
  EXPECT_EQ(error_of([&] { timeline.submit(batch); }), ErrorCode::limit_exceeded);
  EXPECT_TRUE(timeline.world(Ticks{-2}).snapshot() == before);
  EXPECT_EQ(timeline.hash(Ticks{5}), future);
}

}  // namespace
}  // namespace foretick::workloads

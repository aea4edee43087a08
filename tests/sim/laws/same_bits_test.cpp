// Laws 1, 2 and 4: the same input gives the same bits, however it is run or predicted.

#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <cfenv>
#include <chrono>
#include <mutex>
#include <set>
#include <thread>

#include "foretick/verify.hpp"
#include "math/parallel.hpp"
#include "workloads/random_world.hpp"
#include "workloads/seeds.hpp"
#include "workloads/trace.hpp"
#include "workloads/workloads.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace foretick::workloads {
namespace {

class SameBits : public testing::Test {
  tbb::global_control real_threads_{tbb::global_control::max_allowed_parallelism, 8};
};

TEST_F(SameBits, EightThreadsAreReallyEight) {
  std::mutex mutex;
  std::set<std::thread::id> seen;
  const auto count = [&] {
    const std::scoped_lock lock(mutex);
    seen.insert(std::this_thread::get_id());
    return seen.size();
  };
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  detail::Arena(8).run([&] {
    detail::for_each_block(64, 1, [&](detail::Block /*block*/) {
      while (count() < 8 && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::yield();
      }
    });
  });
  EXPECT_EQ(seen.size(), 8U);
}

TEST_F(SameBits, OnAnyNumberOfThreads) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    // Large enough for every stage to be cut into several blocks.
    const Scenario scenario = RandomWorld(seed, 4500).scenario(12);
    const Trace expected = run(scenario.world({.threads = 1}), 12);
    EXPECT_TRUE(run(scenario.world({.threads = 2}), 12) == expected) << "seed " << seed;
    EXPECT_TRUE(run(scenario.world({.threads = 8}), 12) == expected) << "seed " << seed;
  }
}

TEST_F(SameBits, OneLargeHeapOnAnyNumberOfThreads) {
  const Workload heap = pile(2000);
  const Trace expected = run(make_world(heap, {.threads = 1}), 70);
  EXPECT_TRUE(run(make_world(heap, {.threads = 8}), 70) == expected);
}

TEST_F(SameBits, OnEveryVectorTarget) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const Scenario scenario = RandomWorld(seed, 300).scenario(30);
    const Trace expected = run(scenario.world(), 30);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_TRUE(run(scenario.world(), 30) == expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST_F(SameBits, InAnyOrderOfSpawnsAndCommands) {
  for (std::uint64_t seed = 1; seed <= seed_count(10); ++seed) {
    Scenario scenario = RandomWorld(seed, 100).scenario(40);
    const Trace expected = run(scenario.world(), 40);
    std::ranges::reverse(scenario.entities);
    std::ranges::reverse(scenario.commands);
    EXPECT_TRUE(run(scenario.world(), 40) == expected) << "seed " << seed;
  }
}

TEST_F(SameBits, InAnyFloatingPointModeOfTheHost) {
  Scenario scenario = RandomWorld(4, 2500).scenario(8);
  scenario.entities.push_back({.shape = Circle{1},
                               .position = {1e-310, 2},
                               .velocity = {1e-310, 0},
                               .motion = Motion::kinematic});
  const Trace expected = run(scenario.world(), 8);

  std::fenv_t standard;
  std::fegetenv(&standard);
  std::fesetround(FE_UPWARD);
#if defined(__x86_64__)
  _mm_setcsr(_mm_getcsr() | 0x8040U);  // Flush denormals, as -ffast-math does.
#endif
  const Trace serial = run(scenario.world({.threads = 1}), 8);
  const Trace threaded = run(scenario.world({.threads = 2}), 8);
  const int mode_afterwards = std::fegetround();
  std::fesetenv(&standard);

  EXPECT_TRUE(serial == expected);
  EXPECT_TRUE(threaded == expected);
  EXPECT_EQ(mode_afterwards, FE_UPWARD);
}

TEST_F(SameBits, APredictionIsTheFutureAndChangesNothing) {
  for (std::uint64_t seed = 1; seed <= seed_count(12); ++seed) {
    SCOPED_TRACE(seed);
    World world = RandomWorld(seed, 80).scenario(50).world();
    run(world, 10);
    const Snapshot before = world.snapshot();
    const Forecast forecast = world.predict_all(Ticks{40});
    EXPECT_TRUE(world.snapshot() == before);

    EXPECT_EQ(run(world, 40).events, forecast.events);
    std::vector<EntityState> predicted;
    for (const Prediction& prediction : forecast.entities) {
      if (prediction.state) {
        predicted.push_back(*prediction.state);
      }
    }
    EXPECT_EQ(world.states(), predicted);
  }
}

TEST_F(SameBits, SnapshotsAndRollbacksRunTheSamePhysics) {
  for (std::uint64_t seed = 1; seed <= seed_count(10); ++seed) {
    const Verification result = verify(RandomWorld(seed, 60).scenario(60).world(), 60);
    ASSERT_FALSE(result.divergence)
        << "seed " << seed << ": " << result.divergence->run << ", tick " << result.divergence->tick
        << ", entity " << result.divergence->entity;
  }
}

}  // namespace
}  // namespace foretick::workloads

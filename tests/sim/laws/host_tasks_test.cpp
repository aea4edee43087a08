// Law 1: results do not depend on what becomes of the host's task group.

#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <functional>
#include <thread>

#include "foretick/timeline.hpp"
#include "workloads/random_world.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

enum class Mishap { cancelled, sibling_throws };

class InAHostsTask : public testing::TestWithParam<Mishap> {
 protected:
  template <class Compute>
  void expect_the_usual_result(const Compute& compute) {
    std::optional<decltype(compute())> result;
    tbb::task_arena(4).execute([&] { run_in_doomed_group([&] { result = compute(); }); });
    EXPECT_TRUE(result == compute());
  }

 private:
  static void run_in_doomed_group(const std::function<void()>& work) {
    tbb::task_group group;
    const auto task = [&] {
      if (GetParam() == Mishap::cancelled) {
        group.cancel();
      } else {
        group.run([] { throw std::range_error("a sibling"); });
      }
      while (!tbb::is_current_task_group_canceling()) {
        std::this_thread::yield();
      }
      work();
    };
    try {
      group.run_and_wait(task);
    } catch (const std::range_error&) {
      EXPECT_EQ(GetParam(), Mishap::sibling_throws);
    }
  }

  tbb::global_control real_threads_{tbb::global_control::max_allowed_parallelism, 4};
};

TEST_P(InAHostsTask, EveryBehaviorRuns) {
  expect_the_usual_result([] {
    World world;
    for (int i = 0; i < 200; ++i) {
      world.spawn({.shape = Circle{1},
                   .position = {0, 3.0 * i},
                   .behaviors = {Accelerate{.acceleration = 60}}});
    }
    checked_step(world);
    EXPECT_NEAR(world.state(200).velocity.x, 60 / 60.0, 1e-12);
    return world.hash();
  });
}

TEST_P(InAHostsTask, ALargeWorldStepsAndAnswersAsUsual) {
  // Large enough for every stage to be cut into several blocks.
  const Scenario scenario = RandomWorld(1, 4500).scenario(2);
  for (const int threads : {0, 2}) {
    expect_the_usual_result([&] {
      World world = scenario.world({.threads = threads});
      const std::vector<Ray> rays(500, Ray{{0, 0}, {99, 99}});
      return std::tuple{run(world, 2), world.overlaps().pairs, world.predict_all(Ticks{1}),
                        world.space().cast_ray_each(rays)};
    });
  }
}

TEST_P(InAHostsTask, EveryPlanIsTried) {
  RandomWorld random(2, 40);
  const Timeline timeline(random.scenario(0).world(), {Ticks{0}, Ticks{4}});
  std::vector<Plan> plans(16);
  std::ranges::generate(plans, [&] { return Plan{{random.command(1)}}; });

  expect_the_usual_result([&] {
    std::vector<std::uint64_t> hashes;
    for (const Branch& branch : timeline.what_if(plans)) {
      hashes.push_back(branch.hash(Ticks{4}));
    }
    return hashes;
  });
}

INSTANTIATE_TEST_SUITE_P(Mishap, InAHostsTask,
                         testing::Values(Mishap::cancelled, Mishap::sibling_throws),
                         [](const testing::TestParamInfo<Mishap>& given) {
                           return given.param == Mishap::cancelled ? "Cancelled" : "SiblingThrows";
                         });

}  // namespace
}  // namespace foretick::workloads

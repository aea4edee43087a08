// Const calls are safe from many threads, and copies are independent. These also give the thread
// sanitizer its chance at whatever is made lazily or shared between copies.

#include <gtest/gtest.h>

#include <atomic>
#include <future>
#include <thread>
#include <tuple>
#include <vector>

#include "foretick/timeline.hpp"
#include "workloads/random_world.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

/// Asks one subject from four threads at once, and expects what a fresh one answers alone.
template <class Make, class Ask>
void expect_same_from_many_threads(const Make& make, const Ask& ask) {
  constexpr int threads = 4;
  const auto expected = ask(make());
  const auto shared = make();

  std::atomic<int> arrived = 0;  // A std::latch of mingw's can miss the last arrival.
  std::vector<std::future<bool>> agreed(threads);
  for (std::future<bool>& agrees : agreed) {
    agrees = std::async(std::launch::async, [&] {
      ++arrived;
      while (arrived < threads) {
        std::this_thread::yield();
      }
      return ask(shared) == expected;
    });
  }
  for (std::future<bool>& agrees : agreed) {
    EXPECT_TRUE(agrees.get());
  }
}

auto spatial_answers(const Space& space) {
  return std::tuple(space.cast_ray_all({{0, 0}, {30, 30}}), space.nearest({{9, 9}, 5}),
                    space.overlapping({Box{9, 9}, {15, 15}}));
}

TEST(ManyCallers, ReadOneWorld) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const auto make = [&] {
      World world = RandomWorld(seed, 80).scenario(20).world();
      run(world, 5);
      world.spawn({.shape = Circle{1}, .position = {9, 9}});
      return world;
    };
    expect_same_from_many_threads(make, [](const World& world) {
      return std::tuple{spatial_answers(world.space()), world.hash(), world.overlaps().pairs,
                        world.predict_all(Ticks{8, 0.5}), world.snapshot()};
    });
  }
}

TEST(ManyCallers, ChangeTheirOwnCopies) {
  const auto make = [] { return RandomWorld(5, 80).scenario(20).world({.threads = 2}); };
  expect_same_from_many_threads(make, [](World copy) {
    copy.spawn({.shape = Circle{1}, .position = {9, 9}});
    return run(copy, 20);
  });
}

TEST(ManyCallers, KeepChangingAWorldWhileItsCopiesAreRead) {
  World world = RandomWorld(6, 80).scenario(20).world();
  std::vector<std::future<bool>> readers;
  while (world.tick() < 20) {
    readers.push_back(std::async(
        std::launch::async,
        [expected = world.states()](World&& copy) {
          const World last_owner = std::move(copy);
          return last_owner.states() == expected;
        },
        world));
    checked_step(world);
    world.schedule({.action = SetVelocity{1, {1, 0}}});
    world.spawn({.shape = Circle{0.1}, .position = {9, 9}});
  }
  for (std::future<bool>& reader : readers) {
    EXPECT_TRUE(reader.get());
  }
}

TEST(ManyCallers, AskAndBranchOneTimeline) {
  // With the small budget, most frames are computed again on demand.
  for (const std::size_t budget : {std::size_t{1}, Window().memory_budget}) {
    RandomWorld maker(7, 80);
    const World world = maker.scenario(20).world();
    const std::vector<Plan> plans{{{maker.command(1)}}, {{maker.command(2), maker.command(4)}}};
    const Command late = maker.command(0);

    const auto make = [&] {
      Timeline timeline(world, {Ticks{3}, Ticks{12}, budget});
      timeline.advance();
      timeline.submit(late);
      return timeline;
    };
    expect_same_from_many_threads(make, [&](const Timeline& timeline) {
      Timeline copy = timeline;
      copy.adopt(timeline.what_if(plans).back());
      return std::tuple{spatial_answers(timeline.space(Ticks{5, 0.5})), timeline.hash(Ticks{9}),
                        timeline.predict_all(Ticks{14}), copy.advance(), copy.hash(Ticks{12})};
    });
  }
}

}  // namespace
}  // namespace foretick::workloads

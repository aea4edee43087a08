// Law 7 for a step that is stopped in its middle.

#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "foretick/inspect.hpp"
#include "foretick/timeline.hpp"
#include "math/stop.hpp"
#include "workloads/random_world.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

constexpr int dawdler_count = 8;

/// Longer than a check goes unasked.
void dawdle() { std::this_thread::sleep_for(std::chrono::milliseconds(2)); }

/// Says true from its call after `count` on.
StopCheck stop_after(int count) {
  return [left = std::make_shared<std::atomic<int>>(count)] { return --*left < 0; };
}

/// A world whose behaviours are slow once `is_slow_` is set, with a check that says true after the
/// first slow turn. Only a poll inside the tick can then spare the other turns.
class StoppedInABehavior : public testing::Test {
 protected:
  StoppedInABehavior() {
    Options options;
    options.behaviors.add("dawdler", [this](BehaviorContext& context) {
      context.set_velocity({context.find(1).value().position.y, 0});
      if (is_slow_) {
        ++slow_turns_;
        dawdle();
      }
    });
    world.set_options(options);
    world.spawn({.id = 1, .shape = Circle{1}});
    for (int i = 1; i <= dawdler_count; ++i) {
      world.spawn({.shape = Circle{1}, .position = {0, 5.0 * i}, .behaviors = {Custom{"dawdler"}}});
    }
  }

  template <class Subject, class Call>
  void expect_stopped(Subject& subject, const Call& call) {
    is_slow_ = true;
    slow_turns_ = 0;
    subject.set_stop_check([this] { return slow_turns_ > 0; });
    EXPECT_EQ(error_of(call), ErrorCode::cancelled);
    EXPECT_EQ(slow_turns_, 1);
    subject.set_stop_check({});
    is_slow_ = false;
  }

  World world;

 private:
  bool is_slow_ = false;
  int slow_turns_ = 0;
};

TEST_F(StoppedInABehavior, AWorldIsAsItWas) {
  World untouched = world;
  expect_stopped(world, [&] { world.step(); });
  expect_stopped(world, [&] { std::ignore = world.predict_all(Ticks{3}); });
  expect_stopped(world, [&] { std::ignore = inspect(world); });

  EXPECT_TRUE(world.snapshot() == untouched.snapshot());
  EXPECT_TRUE(run(world, 5) == run(untouched, 5));
}

TEST_F(StoppedInABehavior, ATimelineIsAsItWasAfterASparseTickOrAWholeOne) {
  Timeline timeline(world, {Ticks{2}, Ticks{2}});
  timeline.advance();
  const std::uint64_t before = timeline.hash(Ticks{2});
  const Command late{.tick = 0, .action = SetPosition{1, {0, -3}}};

  expect_stopped(timeline, [&] { timeline.submit(late); });
  expect_stopped(timeline, [&] { std::ignore = timeline.what_if(std::vector{Plan{{late}}}); });
  expect_stopped(timeline, [&] { timeline.advance(); });
  EXPECT_EQ(timeline.tick(), 1);
  EXPECT_EQ(timeline.hash(Ticks{2}), before);
  EXPECT_FALSE(timeline.failure());

  EXPECT_EQ(timeline.submit(late).stats.full_ticks, 0U);
  timeline.advance();
  world.schedule(late);
  EXPECT_EQ(timeline.hash(Ticks{2}), run(world, 4).hashes.back());
}

TEST(Stopping, ABehaviorThatCatchesTheStopCannotHideIt) {
  Options options;
  options.behaviors.add("careless", [](BehaviorContext& /*context*/) {
    dawdle();
    std::ignore = error_of(detail::poll_stop);  // As a query of a large world would poll.
    throw std::runtime_error("the query failed");
  });
  World world({}, options);
  world.spawn({.shape = Circle{1}, .behaviors = {Custom{"careless"}}});
  world.set_stop_check(stop_after(1));
  EXPECT_EQ(error_of([&] { world.step(); }), ErrorCode::cancelled);
}

class StoppedAnywhere : public testing::TestWithParam<int> {
  tbb::global_control real_threads_{tbb::global_control::max_allowed_parallelism, 4};
};

// Where each stop falls depends on the machine. None of the expectations does.
TEST_P(StoppedAnywhere, ALargeWorldGoesOnToTheSameBits) {
  World world = RandomWorld(3, 4500).scenario(3).world({.threads = GetParam()});
  World untouched = world;
  for (int patience = 0; world.tick() < 3; patience += 1 + patience / 2) {
    world.set_stop_check(stop_after(patience));
    std::vector<Event> events;
    const auto error = error_of([&] { events = as_predicted(checked_step(world)); });
    if (error) {
      ASSERT_EQ(error, ErrorCode::cancelled);
    } else {
      ASSERT_EQ(events, run(untouched, 1).events);
      patience = 0;
    }
    ASSERT_EQ(world.hash(), untouched.hash());
  }
}

INSTANTIATE_TEST_SUITE_P(Threads, StoppedAnywhere, testing::Values(1, 4));

}  // namespace
}  // namespace foretick::workloads

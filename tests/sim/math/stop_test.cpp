#include "math/stop.hpp"

#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>

#include <atomic>
#include <chrono>
#include <stdexcept>
#include <thread>

#include "foretick/error.hpp"
#include "math/parallel.hpp"

namespace foretick::detail {
namespace {

using namespace std::chrono_literals;

const StopCheck always = [] { return true; };

void poll_when_due() {
  std::this_thread::sleep_for(2ms);
  poll_stop();
}

TEST(Stop, ACheckIsAskedAtMostOnceForEachMillisecondThatHasPassed) {
  int asked = 0;
  const StopCheck counting = [&] { return ++asked < 0; };
  const auto start = std::chrono::steady_clock::now();
  run_stoppable(counting, [&] {
    while (asked < 5) {
      poll_stop();
    }
  });
  // A busy machine only makes this truer.
  EXPECT_GE(std::chrono::steady_clock::now() - start, 5ms);
}

TEST(Stop, ItEndsWithItsWorkAndStaysOutOfWorkThatHasNoCheck) {
  EXPECT_THROW(run_stoppable(always, [] { poll_when_due(); }), Error);
  EXPECT_NO_THROW(poll_when_due());
  EXPECT_NO_THROW(run_stoppable(always, [] { run_stoppable({}, [] { poll_when_due(); }); }));
}

TEST(Stop, WorkThatSwallowsItIsStoppedAllTheSame) {
  EXPECT_THROW(run_stoppable(always, [] { EXPECT_THROW(poll_when_due(), Error); }), Error);
}

TEST(Stop, WhatTheCheckThrowsReachesTheCaller) {
  const StopCheck faulty = []() -> bool { throw std::range_error("check"); };
  EXPECT_THROW(run_stoppable(faulty, [] { poll_when_due(); }), std::range_error);
}

TEST(Stop, ReachesASerialLoopOnEveryWorker) {
  constexpr int threads = 4;
  const tbb::global_control real_threads(tbb::global_control::max_allowed_parallelism, threads);
  std::atomic<int> looping = 0;
  const auto loop_until_stopped = [&](Block /*block*/) {
    for (++looping;; std::this_thread::yield()) {
      poll_stop();
    }
  };
  const auto work = [&] {
    run_stoppable([&] { return looping == threads; },
                  [&] { for_each_block(1000, 1, loop_until_stopped); });
  };
  EXPECT_THROW(Arena(threads).run(work), Error);
  EXPECT_EQ(looping, threads);
}

}  // namespace
}  // namespace foretick::detail

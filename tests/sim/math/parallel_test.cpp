#include "math/parallel.hpp"

#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>

#include <atomic>
#include <cfenv>
#include <stdexcept>
#include <thread>
#include <vector>

namespace foretick::detail {
namespace {

class Parallel : public testing::TestWithParam<int> {
  tbb::global_control real_threads_{tbb::global_control::max_allowed_parallelism, 8};
};

TEST_P(Parallel, BlocksCoverEachItemOnce) {
  for (const std::size_t items : {0U, 1U, 7U, 8U, 1000U}) {
    std::vector<std::atomic<int>> visits(items);
    Arena(GetParam()).run([&] {
      for_each_block(items, 7, [&](Block block) {
        EXPECT_EQ(block.begin, 7 * block.index);
        for (std::size_t i = block.begin; i < block.end; ++i) {
          ++visits.at(i);
        }
      });
    });
    for (const std::atomic<int>& count : visits) {
      ASSERT_EQ(count, 1);
    }
  }
}

TEST_P(Parallel, BlocksThatRunTogetherHaveDifferentWorkers) {
  Arena(GetParam()).run([&] {
    std::vector<std::atomic<bool>> busy(worker_count());
    for_each_block(200, 1, [&](Block /*block*/) {
      EXPECT_FALSE(busy.at(worker_index()).exchange(true));
      std::this_thread::yield();
      busy.at(worker_index()) = false;
    });
  });
}

TEST_P(Parallel, WhatABlockThrowsReachesTheCaller) {
  const auto fail = [](Block block) {
    if (block.index == 50) {
      throw std::range_error("block 50");
    }
  };
  EXPECT_THROW(Arena(GetParam()).run([&] { for_each_block(100, 1, fail); }), std::range_error);
}

TEST_P(Parallel, AnInnerPassIsWholeThoughAnOuterBlockThrows) {
  const auto outer = [](Block block) {
    if (block.index == 8) {
      throw std::range_error("block 8");
    }
    std::atomic<int> visits = 0;
    for_each_block(200, 1, [&](Block /*block*/) {
      ++visits;
      std::this_thread::yield();
    });
    EXPECT_EQ(visits, 200);
  };
  EXPECT_THROW(Arena(GetParam()).run([&] { for_each_block(16, 1, outer); }), std::range_error);
}

TEST_P(Parallel, BlocksIgnoreTheHostsRounding) {
  std::fesetround(FE_UPWARD);
  Arena(GetParam()).run([] {
    for_each_block(200, 1, [](Block /*block*/) {
      const volatile double tiny = 1e-30;
      EXPECT_EQ(1 + tiny, 1);
    });
  });
  std::fesetround(FE_TONEAREST);
}

INSTANTIATE_TEST_SUITE_P(Threads, Parallel, testing::Values(0, 1, 2, 8));

}  // namespace
}  // namespace foretick::detail

#include "transport/workers.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "fake_service.hpp"

namespace foretick::server::transport {
namespace {

using namespace std::chrono_literals;

// Whether that many tasks, each of which waits for all the others, come to an end.
bool can_all_meet(Workers& workers, int count) {
  std::atomic<int> present = 0;
  std::atomic<int> met = 0;
  for (int task = 0; task < count; ++task) {
    workers.run([&] {
      ++present;
      met += eventually([&] { return present == count; }) ? 1 : 0;
    });
  }
  workers.await_idle();
  return met == count;
}

TEST(Workers, GiveEachTaskThatBlocksAThread) {
  Workers workers;
  EXPECT_TRUE(can_all_meet(workers, 20));
  EXPECT_TRUE(can_all_meet(workers, 30));
}

TEST(Workers, RunOneLanesTasksInTurn) {
  std::vector<int> order;
  {
    Workers workers(1, 1h);
    for (int task = 0; task < 1000; ++task) {
      workers.run([&order, task] { order.push_back(task); });
      if (task % 100 == 0) {
        workers.await_idle();
      }
    }
  }
  std::vector<int> expected(1000);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(order, expected);
}

TEST(Workers, LetNoLongTaskShutOthersOut) {
  Workers workers(1, 1ms);
  EXPECT_TRUE(can_all_meet(workers, 5));
}

}  // namespace
}  // namespace foretick::server::transport

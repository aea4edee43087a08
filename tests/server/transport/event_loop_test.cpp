#include "transport/net/event_loop.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace foretick::server::transport {
namespace {

using namespace std::chrono_literals;

TEST(EventLoop, KeepsTheOrderOfTasksFromItsOwnThreadAndOthers) {
  EventLoop loop;
  std::string order;
  loop.post([&] {
    loop.post([&] { order += "own, "; });
    std::thread([&] { loop.post([&] { order += "other"; }); }).join();
  });
  while (loop.run_ready()) {
  }
  EXPECT_EQ(order, "own, other");
}

TEST(EventLoop, RingsAnAlarmOnceAtTheTimeThatItWasLastGiven) {
  EventLoop loop;
  std::vector<Instant> rings;
  Alarm alarm(loop, [&] { rings.push_back(Clock::now()); });
  const Instant start = Clock::now();
  for (const Instant due : {start + 1h, start, start + 20ms}) {
    alarm.set(due);
  }
  while (rings.empty() && loop.run_ready(60s)) {
  }

  alarm.set(start);
  alarm.set(never);
  while (loop.run_ready(5ms)) {
  }
  EXPECT_THAT(rings, testing::ElementsAre(testing::Ge(start + 20ms)));
}

}  // namespace
}  // namespace foretick::server::transport

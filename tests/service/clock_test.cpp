#include <future>

#include "service/client.hpp"
#include "service/worlds/lanes.hpp"
#include "service/worlds/pace.hpp"

namespace foretick::server {
namespace {

using namespace std::chrono_literals;

TEST(Pace, DoesNotDrift) {
  Pace pace(60, {});
  for (int tick = 1; tick < 60 * 3600; ++tick) {
    ASSERT_FALSE(pace.finish(pace.due() + 16ms).late);
  }
  EXPECT_EQ(pace.due(), Instant(1h));
}

TEST(Pace, CatchesUpAShortOverrunAndGivesUpALongOne) {
  Pace pace(100, {});
  const Overrun brief = pace.finish(Instant(60ms));
  EXPECT_TRUE(brief.late);
  EXPECT_EQ(brief.dropped, 0U);
  EXPECT_EQ(pace.due(), Instant(20ms));

  EXPECT_EQ(pace.finish(Instant(1005ms)).dropped, 88U);
  EXPECT_EQ(pace.due(), Instant(910ms));
}

TEST(Lanes, AdmitNoMoreThanTheirCountUntilOneIsLeft) {
  Lanes lanes(2, 1h);
  const Lane first(lanes);
  std::optional<Lane> second(lanes);
  const auto third = std::async(std::launch::async, [&] { const Lane lane(lanes); });

  EXPECT_EQ(third.wait_for(50ms), std::future_status::timeout);
  second.reset();
  EXPECT_EQ(third.wait_for(1min), std::future_status::ready);
}

TEST(Lanes, AreNotHeldByWorkThatOutlastsItsTenure) {
  Lanes lanes(1, 10ms);
  std::optional<Lane> endless(lanes);
  const auto next = std::async(std::launch::async, [&] { const Lane lane(lanes); });
  EXPECT_EQ(next.wait_for(1min), std::future_status::ready);
  endless.reset();
}

TEST(RunningWorld, TicksUntilItIsPaused) {
  Client client;
  client.create(discs);
  client.call<v1::RunResponse>();
  expect_refusal(client.attempt("Step"), Code::failed_precondition, "pause it first");
  client.world_once([](const auto& world) { return world.tick() >= 5; });

  const auto paused = client.call<v1::PauseResponse>();
  EXPECT_GE(paused.tick(), 5);
  EXPECT_EQ(paused.hash(), plain_hash(discs, paused.tick()));
  std::this_thread::sleep_for(50ms);
  EXPECT_EQ(client.world().tick(), paused.tick());
  EXPECT_EQ(client.world().clock().ticks(), static_cast<std::uint64_t>(paused.tick()));
}

TEST(RunningWorld, PausesAndSaysWhyWhenAStepFails) {
  ServiceOptions options;
  options.limits.world.max_entities = 3;
  Client client(options);
  client.create(discs);
  client.submit(R"({"tick": 4, "sequence": 1, "spawn": {"kind": "disc"}})");
  EXPECT_THAT(client.world().future_failure(), HasSubstr("max_entities"));
  expect_refusal(client.attempt("Step", R"("ticks": 9)"), Code::resource_exhausted, "max_entities");

  client.call<v1::RunResponse>();
  const auto halted = client.world_once([](const auto& world) { return !world.running(); });
  EXPECT_EQ(halted.tick(), 4);
  EXPECT_THAT(halted.failure(), HasSubstr("max_entities"));

  client.submit(R"({"tick": 4, "sequence": 1, "revision": 1, "withdraw": {}})");
  EXPECT_EQ(client.step(1).hash(), plain_hash(discs, 5));
  EXPECT_EQ(client.world().failure(), "");
}

TEST(RunningWorld, GoesOnWhileALongCallHoldsAnotherWorld) {
  Client client;
  client.create(discs);
  client.call<v1::RunResponse>();
  ASSERT_EQ(client.status_of("CreateWorld", R"({"world": "slow", "scene": {}})").code, Code::ok);

  // The step is held in its middle until the other world has moved on.
  int checks = 0;
  Tick ticks_meanwhile = 0;
  ScriptedExchange exchange;
  exchange.add(R"({"world": "slow", "ticks": 100})");
  exchange.interrupt = [&] {
    if (++checks == 50) {
      const Tick start = client.world().tick();
      ticks_meanwhile =
          client.world_once([&](const auto& world) { return world.tick() >= start + 3; }).tick() -
          start;
    }
    return Code::ok;
  };
  EXPECT_EQ(client.run("Step", exchange).code, Code::ok);
  EXPECT_GE(ticks_meanwhile, 3);
}

}  // namespace
}  // namespace foretick::server

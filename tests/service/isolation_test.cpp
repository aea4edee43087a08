// One slow world must hold up no other, and no caller past its deadline.

#include <future>

#include "foretick/behavior_context.hpp"
#include "service/stored_world.hpp"

namespace foretick::server {
namespace {

using namespace std::chrono_literals;

class SlowWorld : public StoredService {
 protected:
  /// Entities whose turns are as slow as the test says.
  static std::string sloths(int count) {
    std::string entities;
    for (int i = 0; i < count; ++i) {
      entities += R"({"shape": {"circle": {"radius": 1}}, "collidable": false, "velocity": [1, 0],
                      "behaviors": [{"custom": {"name": "sloth"}}]},)";
    }
    return R"({"entities": [)" + entities + "]}";
  }

  void SetUp() override {
    const auto sloth = [this](BehaviorContext& /*context*/) {
      ++turns;
      ++under_way;
      std::this_thread::sleep_for(turn_time.load());
      comes_true([this] { return !is_stuck; });
      --under_way;
    };
    options.rules.plugins = {{{"sloths", "1", {{"sloth", sloth}}}, "digest"}};
    restart();
  }

  void TearDown() override {
    is_stuck = false;
    client.reset();
  }

  /// With `count` threads inside turns that do not end.
  [[nodiscard]] bool gets_stuck(int count = 1) const {
    return comes_true([&] { return under_way >= count; });
  }

  const std::string no_window = R"("window": {"past_ms": 0, "future_ms": 0})";
  std::atomic<int> turns = 0;
  std::atomic<int> under_way = 0;
  std::atomic<std::chrono::milliseconds> turn_time = 0ms;
  std::atomic<bool> is_stuck = false;
};

TEST_F(SlowWorld, AStopStoresEveryWorldWithoutWaitingForATickOrAStep) {
  create("a-running", sloths(1));
  create("b-stepping", sloths(1));
  client->create(discs);
  is_stuck = true;
  call<v1::RunResponse>("a-running");
  auto step = std::async([&] { return client->status_of("Step", about("b-stepping")); });
  ASSERT_TRUE(gets_stuck(2));
  client->call<v1::RunResponse>();
  client->world_once([](const auto& world) { return world.tick() > 2; });

  EXPECT_TRUE(client->service.stop());
  EXPECT_EQ(under_way, 2);
  const auto ticks = static_cast<Tick>(client->service.stats().ticks);
  is_stuck = false;
  expect_refusal(step.get(), Code::unavailable, "stopping");

  crash();
  const v1::GetWorldResponse world = client->world();
  EXPECT_GE(world.tick(), ticks);
  EXPECT_TRUE(call<v1::GetWorldResponse>("a-running").running());
  EXPECT_EQ(call<v1::GetWorldResponse>("b-stepping").tick(), 0);
}

TEST_F(SlowWorld, APauseOrADeletionAbandonsTheTickThatIsUnderWay) {
  client->create(sloths(500), no_window);
  turn_time = 50ms;
  for (const char* method : {"Pause", "DeleteWorld"}) {
    turns = 0;
    EXPECT_EQ(client->call<v1::RunResponse>().tick(), 0);
    ASSERT_TRUE(gets_stuck());
    EXPECT_EQ(client->attempt(method).code, Code::ok);
    EXPECT_LT(turns, 250);
    EXPECT_EQ(client->service.stats().failed_worlds, 0U);
  }
}

TEST_F(SlowWorld, ADeadlineEndsEachCallInsideItsTick) {
  client->create(sloths(500), no_window);
  turn_time = 20ms;
  const std::string scene = R"("scene": )" + sloths(500);
  for (const auto& [method, json] : std::map<std::string, std::string>{
           {"Step", about("w")},
           {"Predict", about("w", R"("ms": 100)")},
           {"WhatIf",
            about("w",
                  R"("ms": 100, "plans": [{}, {}, {}, {}, {}, {}, {}, {}], "omit_changed": true)")},
           {"Inspect", about("w")},
           {"CreateWorld", about("v", scene)},
           {"Simulate", R"({"ms": 100, )" + scene + "}"}}) {
    turns = 0;
    EXPECT_EQ(attempt_within(*client, 100ms, method, json).code, Code::deadline_exceeded) << method;
    EXPECT_LT(turns, 250) << method;
  }
  EXPECT_EQ(client->world().tick(), 0);
  EXPECT_EQ(worlds().size(), 1U);
}

TEST_F(SlowWorld, ACancelledCreationHoldsItsNameNoLonger) {
  std::atomic<Code> interruption = Code::ok;
  ScriptedExchange exchange;
  exchange.add(about("w", R"("scene": )" + sloths(1)));
  exchange.interrupt = [&] { return interruption.load(); };
  is_stuck = true;
  auto first = std::async([&] { return client->run("CreateWorld", exchange); });
  ASSERT_TRUE(gets_stuck());

  EXPECT_EQ(client->attempt("CreateWorld", R"("scene": {})").code, Code::already_exists);
  interruption = Code::canceled;
  EXPECT_EQ(client->attempt("CreateWorld", R"("scene": )" + discs).code, Code::ok);
  is_stuck = false;
  EXPECT_EQ(first.get().code, Code::canceled);
  EXPECT_EQ(turns, 1);
  EXPECT_EQ(client->world().hash(), plain_hash(discs, 0));
}

TEST_F(SlowWorld, OthersAnswerWhileItLoadsAndItsOwnCallsWait) {
  // More than there may be cores, and ahead of the quick one.
  for (const char* world : {"a", "b", "c", "d"}) {
    create(world, sloths(1));
  }
  client->create(discs);
  client->call<v1::RunResponse>();
  const std::string hash = call<v1::StepResponse>("a").hash();
  client.reset();
  is_stuck = true;
  restart();

  // Its clock resumes without a call.
  EXPECT_TRUE(comes_true([&] { return client->service.stats().ticks > 0; }));
  EXPECT_TRUE(client->world().running());
  expect_refusal(client->service.readiness(), Code::unavailable, "still loading: 4");
  EXPECT_EQ(attempt_within(*client, 50ms, "Step", about("a")).code, Code::deadline_exceeded);
  EXPECT_EQ(client->status_of("CreateWorld", about("a", R"("scene": {})")).code,
            Code::already_exists);
  call<v1::DeleteWorldResponse>("b");

  auto waiting = std::async([&] { return call<v1::GetWorldResponse>("a").hash(); });
  EXPECT_EQ(waiting.wait_for(50ms), std::future_status::timeout);
  is_stuck = false;
  EXPECT_EQ(waiting.get(), hash);
  EXPECT_EQ(worlds().size(), 4U);
  EXPECT_EQ(client->service.readiness().code, Code::ok);
}

TEST_F(SlowWorld, AStopWhileItLoadsLosesNothing) {
  client->create(sloths(1));
  const std::string hash = client->step(9).hash();
  kill();
  is_stuck = true;
  restart();
  ASSERT_TRUE(gets_stuck());
  EXPECT_TRUE(client->service.stop());
  EXPECT_EQ(under_way, 1);

  is_stuck = false;
  restart();
  EXPECT_EQ(client->world().hash(), hash);
}

TEST_F(SlowWorld, AKillAfterAnyStepReplaysAtMost600Ticks) {
  client->create(sloths(1), no_window);
  for (const Tick ticks : {12'000, 400, 400}) {
    const std::string hash = client->step(ticks).hash();
    kill();
    turns = 0;
    restart();
    EXPECT_EQ(client->world().hash(), hash);
    EXPECT_LE(turns, 600);
  }
}

}  // namespace
}  // namespace foretick::server

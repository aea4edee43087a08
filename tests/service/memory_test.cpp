// Limits on memory, during a call and across a restart.

#include "foretick/behavior_context.hpp"
#include "service/stored_world.hpp"
#include "service/worlds/batches.hpp"

namespace foretick::server {
namespace {

class Memory : public StoredService {
 protected:
  /// Static, so that its snapshot is large beside its frames.
  static std::string wall(int bricks) {
    std::string entities;
    for (int i = 0; i < bricks; ++i) {
      entities += R"({"kind": "brick", "position": [)" + std::to_string(3 * i) + ", 0]},";
    }
    return R"({"kinds": {"brick": {"shape": {"circle": {"radius": 1}}, "motion": "static"}},
               "entities": [)" +
           entities + "]}";
  }

  static std::string far_commands(int count) {
    std::string commands;
    for (int i = 0; i < count; ++i) {
      commands += set_velocity(1'000'000, 1, i, 0) + ",";
    }
    return R"("commands": [)" + commands + "]";
  }

  /// Creates worlds until one is refused, and then gives them commands until one is.
  std::size_t fill() {
    std::size_t count = 0;
    const std::string fields = R"("scene": )" + wall(500);
    while (client->status_of("CreateWorld", about(std::to_string(count), fields)).message.empty()) {
      ++count;
    }
    Status status;
    for (std::size_t batch = 0; status.code == Code::ok; ++batch) {
      status = client->status_of("Submit", about(std::to_string(batch % count), far_commands(50)));
    }
    expect_refusal(status, Code::resource_exhausted, "max_memory_mib");
    return count;
  }

  std::size_t loaded_worlds() {
    return static_cast<std::size_t>(std::ranges::count(worlds(), "", &v1::WorldSummary::failure));
  }
};

TEST_F(Memory, ACallEndsAsSoonAsItsWorldOutgrowsTheLimit) {
  std::atomic<Tick> furthest = 0;
  const auto note = [&](BehaviorContext& context) { furthest = context.tick(); };
  options.rules.plugins = {{{"notes", "1", {{"note", note}}}, "digest"}};
  options.limits.max_world_memory_mib = 2;
  restart();

  const std::string fountain = R"("scene": {"entities": [{"shape": {"circle": {"radius": 1}},
    "collidable": false, "behaviors": [{"custom": {"name": "note"}}, {"emit": {"count": 1000,
      "pattern": "ring", "speed": 99, "interval_ms": 1,
      "shot": {"shape": {"circle": {"radius": 1}}, "collidable": false}}}]}]})";
  client->call<v1::CreateWorldResponse>(fountain + R"(, "window": {"future_ms": 0})");
  const std::size_t bytes = client->service.stats().memory_bytes;

  // An entity's position and velocity alone take 32 bytes, so 2 MiB is passed by tick 66.
  for (const auto& [method, json] : std::map<std::string, std::string>{
           {"Step", about("w", R"("ticks": 200)")},
           {"Predict", about("w", R"("tick": 200, "ids": [1])")},
           {"WhatIf", about("w", R"("tick": 200, "ids": [1], "omit_changed": true,
                                    "plans": [{}, {}, {}, {}, {}, {}, {}, {}])")},
           {"CreateWorld", about("v", fountain + R"(, "tick": 200)")},
           {"Simulate", R"({"ms": 3333, "ids": [1], )" + fountain + "}"}}) {
    furthest = 0;
    expect_refusal(client->status_of(method, json), Code::resource_exhausted,
                   "max_world_memory_mib");
    EXPECT_LT(furthest, 66) << method;
    EXPECT_EQ(client->service.stats().memory_bytes, bytes) << method;
  }
  EXPECT_EQ(client->step(1).tick(), 1);
}

TEST_F(Memory, WorldsThatFilledTheLimitAllLoadAgain) {
  options.limits.max_memory_mib = 2;
  restart();
  const std::size_t count = fill();
  ASSERT_GT(count, 3U);
  const auto bytes = static_cast<double>(client->service.stats().memory_bytes);

  for (const bool is_clean : {false, true}) {
    is_clean ? restart() : crash();
    // Their room is kept for them while they load.
    EXPECT_EQ(client->attempt("CreateWorld", R"("scene": {})").code, Code::resource_exhausted);
    EXPECT_EQ(loaded_worlds(), count);
    EXPECT_NEAR(static_cast<double>(client->service.stats().memory_bytes), bytes, bytes / 20);
  }
}

TEST_F(Memory, OnlyALoweredLimitKeepsAWorldOut) {
  options.limits.max_memory_mib = 2;
  restart();
  const std::size_t count = fill();

  options.limits.max_memory_mib = 1;
  for (int start = 0; start < 2; ++start) {
    restart();
    EXPECT_LT(loaded_worlds(), count);
    EXPECT_GT(loaded_worlds(), 0U);
    EXPECT_LE(client->service.stats().memory_bytes, 1U << 20U);
  }

  // As if the same worlds were estimated at twice the size after a restart.
  crash("UPDATE memory_limits SET all_mib = 1");
  EXPECT_EQ(loaded_worlds(), count);
}

TEST_F(Memory, PendingCommandsStillCountAfterARestartOrAMove) {
  restart();
  client->create(discs);
  const std::uint64_t bare = client->world().memory();
  client->call<v1::SubmitResponse>(far_commands(2000));
  const std::uint64_t laden = client->world().memory();
  ASSERT_GT(laden, bare + 2000 * sizeof(Command));

  restart();
  EXPECT_NEAR(static_cast<double>(client->world().memory()), static_cast<double>(laden), 10'000);

  const std::string image = client->call<v1::ExportWorldResponse>().SerializeAsString();
  client->call<v1::DeleteWorldResponse>();
  client->ask<v1::CreateWorldResponse>([&](Message& request) { request.ParseFromString(image); });
  EXPECT_GT(client->world().memory(), bare + 2000 * sizeof(Command));
}

TEST(CommandBytes, HasFewTicksToCopyAndLetsNoneGoEarly) {
  CommandBytes bytes;
  for (Tick tick = 0; tick < 10'000; ++tick) {
    bytes.add(tick, 0, 1);
  }
  EXPECT_LT(bytes.by_tick().size(), 100U);
  bytes.forget_before(5000);
  EXPECT_GE(bytes.total(), 5000U);
  bytes.forget_before(12'500);
  EXPECT_EQ(bytes.total(), 0U);
}

}  // namespace
}  // namespace foretick::server

#include <atomic>

#include "service/client.hpp"

namespace foretick::server {
namespace {

TEST(ServiceLimits, EachRefusalNamesItsLimit) {
  ServiceOptions options{.limits = {.max_worlds = 1,
                                    .max_streams = 0,
                                    .max_plans = 1,
                                    .max_commands = 1,
                                    .max_questions = 1,
                                    .max_window_ms = 1000,
                                    .max_reply_mib = 1}};
  options.limits.world.max_entities = 3;
  Client client(options);
  const auto expect_limit = [&](const char* method, const std::string& fields, const char* name) {
    expect_refusal(client.attempt(method, fields), Code::resource_exhausted, name);
  };

  expect_limit("CreateWorld", R"("scene": )" + crowd(4), "max_entities");
  expect_limit("CreateWorld", R"("scene": {}, "window": {"future_ms": 1001})", "max_window_ms");
  client.create(discs);
  expect_refusal(client.status_of("CreateWorld", R"({"world": "v", "scene": {}})"),
                 Code::resource_exhausted, "max_worlds");
  expect_limit("Watch", "", "max_streams");
  expect_limit("WhatIf", R"("plans": [{}, {}])", "max_plans");
  expect_limit("Submit", R"("commands": [{}, {}])", "max_commands");
  expect_limit("Query", R"("questions": [{}, {}])", "max_questions");
  expect_limit("Predict", R"("ms": 3e10)", "max_horizon");
  expect_limit("Step", R"("ticks": 36001)", "max_horizon");
  expect_limit("Predict", R"("ms": 200000, "path": true)", "max_reply_mib");
  EXPECT_EQ(client.service.stats().streams, 0U);
}

TEST(ServiceLimits, MemoryBoundsAWorldAndTheirSum) {
  Client small({.limits = {.max_world_memory_mib = 1}});
  expect_refusal(small.attempt("CreateWorld", R"("scene": )" + crowd(10'000)),
                 Code::resource_exhausted, "max_world_memory_mib");

  Client full({.limits = {.max_memory_mib = 2}});
  expect_refusal(full.attempt("CreateWorld", R"("scene": )" + crowd(1000)),
                 Code::resource_exhausted, "max_memory_mib");
}

TEST(ServiceLimits, CommandsForTheFarFutureCountAsMemory) {
  Client client({.limits = {.max_world_memory_mib = 1}});
  client.create(discs);
  std::string batch;
  for (int i = 0; i < 100; ++i) {
    batch += set_velocity(1'000'000, 1, i, 0) + ",";
  }

  Status status;
  for (int batches = 0; batches < 200 && status.code == Code::ok; ++batches) {
    status = client.attempt("Submit", R"("commands": [)" + batch + "]");
  }
  expect_refusal(status, Code::resource_exhausted, "max_world_memory_mib");
}

TEST(Interruption, StopsTheWorkAndChangesNothing) {
  Client client;
  client.create(discs);
  for (const auto& [method, fields] :
       {std::pair("Step", R"("ticks": 30000)"), std::pair("Predict", R"("ms": 500000)"),
        std::pair("WhatIf", R"("ms": 500000, "plans": [{}, {}])")}) {
    for (const Code code : {Code::deadline_exceeded, Code::canceled}) {
      std::atomic<int> checks = 0;
      ScriptedExchange exchange;
      exchange.add(Client::about_w(fields));
      exchange.interrupt = [&] { return ++checks > 100 ? code : Code::ok; };
      EXPECT_EQ(client.run(method, exchange).code, code) << method;
      EXPECT_LT(checks, 110) << method;
    }
  }
  EXPECT_EQ(client.world().tick(), 0);
}

TEST(Interruption, AStoppedServiceRefusesCalls) {
  Client client;
  client.create(discs);
  EXPECT_TRUE(client.service.stop());
  expect_refusal(client.attempt("Step"), Code::unavailable, "stopping");
}

}  // namespace
}  // namespace foretick::server

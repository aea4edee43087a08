#include <semaphore>

#include "service/client.hpp"

namespace foretick::server {
namespace {

TEST(Worlds, AreCreatedListedAndDeleted) {
  Client client;
  EXPECT_EQ(client.create(discs).hash(), plain_hash(discs, 0));
  expect_refusal(client.attempt("CreateWorld", R"("scene": {})"), Code::already_exists, "\"w\"");

  const v1::GetWorldResponse world = client.world();
  EXPECT_FALSE(world.running());
  EXPECT_EQ(world.last_tick(), 60);
  EXPECT_EQ(world.entity_count(), 3U);
  EXPECT_EQ(world.extent().max().y(), 50);
  EXPECT_EQ(client.ask<v1::ListWorldsResponse>([](Message&) {}).worlds(0).world(), "w");

  client.call<v1::DeleteWorldResponse>();
  expect_refusal(client.attempt("GetWorld"), Code::not_found, "\"w\"");
  EXPECT_EQ(client.service.stats().memory_bytes, 0U);
}

TEST(Worlds, BadRequestsNameTheirCauseAndLeaveNothing) {
  Client client;
  const auto create = [&](const std::string& fields) {
    return client.attempt("CreateWorld", fields);
  };
  expect_refusal(client.status_of("CreateWorld", R"({"world": "../x", "scene": {}})"),
                 Code::invalid_argument, "world: must be 1 to 64");
  expect_refusal(create(""), Code::invalid_argument, "exactly one of");
  expect_refusal(create(R"("scene": {"entities": [{"shape": {"circle": {"radius": -1}}}]})"),
                 Code::invalid_argument, "scene.entities[0].shape.circle.radius");
  expect_refusal(create(R"("scene": {"entities": [{"shape": {"mask": {"image": "a.png"}}}]})"),
                 Code::invalid_argument, "no file may be named");
  expect_refusal(create(R"("snapshot": ["AAAA"])"), Code::invalid_argument, "snapshot");
  expect_refusal(create(R"("scene": {}, "hash": "0")"), Code::failed_precondition, "hash");
  expect_refusal(create(R"("scene": {}, "window": {"past_ms": -1})"), Code::invalid_argument,
                 "window.past_ms");
  EXPECT_EQ(client.service.stats().worlds, 0U);
}

TEST(Worlds, StepAsTheLibraryDoes) {
  Client client;
  client.create(discs);
  EXPECT_EQ(client.call<v1::StepResponse>().tick(), 1);
  EXPECT_EQ(client.step(39).hash(), plain_hash(discs, 40));
  for (int repeat = 0; repeat < 2; ++repeat) {
    EXPECT_EQ(client.call<v1::StepResponse>(R"("to_tick": 50)").hash(), plain_hash(discs, 50));
  }
  expect_refusal(client.attempt("Step", R"("ticks": -1)"), Code::invalid_argument, "ticks");
}

TEST(Worlds, AnExportWithItsPastTakesTheSameLateCommandsElsewhere) {
  Client first;
  first.create(discs);
  first.step(30);
  const auto exported = first.call<v1::ExportWorldResponse>(R"("with_past": true)");

  Client second;
  second.ask<v1::CreateWorldResponse>(
      [&](Message& request) { request.ParseFromString(exported.SerializeAsString()); });
  second.submit(set_velocity(15, 1, 0, 3) + R"(, {"tick": 40, "spawn": {"kind": "disc"}})");
  EXPECT_EQ(second.world().hash(), plain_hash(discs, 30, {{15, 0, {}, 0, SetVelocity{1, {0, 3}}}}));
}

TEST(Commands, ALateOneGivesTheWorldThatHadItOnTime) {
  Client client;
  client.create(discs);
  client.step(30);
  EXPECT_EQ(client.submit(set_velocity(20, 1, 0, 3)).receipts(0).tick(), 20);
  EXPECT_EQ(client.world().hash(), plain_hash(discs, 30, {{20, 0, {}, 0, SetVelocity{1, {0, 3}}}}));
}

TEST(Commands, ABatchIsAllOrNothing) {
  Client client;
  client.create(discs);
  client.step(30);
  const std::string batch = set_velocity(20, 1, 0, 3) + "," + set_velocity(14, 2, 0, 3);
  expect_refusal(client.attempt("Submit", R"("commands": [)" + batch + "]"), Code::out_of_range,
                 "commands[1].tick");
  EXPECT_EQ(client.world().hash(), plain_hash(discs, 30));
}

TEST(Commands, ARetryHasNoSecondEffect) {
  Client client;
  client.create(discs);
  const std::string push = R"({"apply_impulse": {"id": 3, "impulse": [0, 1]}})";
  const v1::SubmitResponse first = client.submit(push, R"("request_id": "a")");
  client.step(30);

  EXPECT_EQ(client.submit(push, R"("request_id": "a")").receipts(0).sequence(),
            first.receipts(0).sequence());
  EXPECT_EQ(client.step(1).hash(), plain_hash(discs, 31, {{.action = ApplyImpulse{3, {0, 1}}}}));
  expect_refusal(client.attempt("Submit", R"("request_id": "a")"), Code::already_exists,
                 "other commands");
}

TEST(Commands, BatchesThatWaitOnAStreamShareARepairAndKeepTheirReceipts) {
  Client client;
  client.create(discs);
  const std::uint64_t version = client.world().version();

  // The first reply is held back until all have been read.
  constexpr Tick count = 9;
  std::binary_semaphore all_read(0);
  std::vector<Command> commands;
  ScriptedExchange exchange;
  exchange.duplex = true;
  for (Tick tick = 0; tick < count; ++tick) {
    exchange.add(Client::about_w(R"("commands": [)" + set_velocity(tick, 3, 0, 1) + "," +
                                 set_velocity(tick + 10, 1, 0, 2) + "]"));
    commands.push_back({.tick = tick, .action = SetVelocity{3, {0, 1}}});
    commands.push_back({.tick = tick + 10, .action = SetVelocity{1, {0, 2}}});
  }
  exchange.requests.back() = [&, last = exchange.requests.back()](Message& request) {
    last(request);
    all_read.release();
  };
  Tick answered = 0;
  exchange.on_reply = [&](const Message& message) {
    const auto& receipts = dynamic_cast<const v1::SubmitStreamResponse&>(message).receipts();
    EXPECT_EQ(receipts.size(), 2);
    EXPECT_EQ(receipts.at(1).tick(), answered + 10);
    return answered++ > 0 || all_read.try_acquire_for(std::chrono::minutes(1));
  };

  EXPECT_EQ(client.run("SubmitStream", exchange).code, Code::ok);
  EXPECT_EQ(answered, count);
  EXPECT_LE(client.world().version() - version, 3U);
  EXPECT_EQ(client.step(30).hash(), plain_hash(discs, 30, commands));
}

TEST(Commands, AStreamGoesOnAfterARefusal) {
  Client client;
  client.create(discs);
  ScriptedExchange exchange;
  exchange.add(R"({"world": "other"})");
  exchange.add(Client::about_w(R"("commands": [)" + set_velocity(0, 1, 0, 3) + "]"));
  std::vector<int> codes;
  exchange.on_reply = [&](const Message& reply) {
    codes.push_back(dynamic_cast<const v1::SubmitStreamResponse&>(reply).refusal().code());
    return true;
  };

  EXPECT_EQ(client.run("SubmitStream", exchange).code, Code::ok);
  EXPECT_THAT(codes, ElementsAre(5, 0));
  EXPECT_EQ(client.step(5).hash(), plain_hash(discs, 5, {{.action = SetVelocity{1, {0, 3}}}}));
}

TEST(Restart, GoesBackToTheSceneThatWasAddedAndForgetsLaterCommands) {
  Client client;
  client.service.add("w", io::parse_scene(discs));
  EXPECT_TRUE(client.world().can_restart());

  for (int round = 0; round < 2; ++round) {
    client.submit(set_velocity(5, 1, 0, 9));
    client.step(40);
    client.call<v1::RunResponse>();

    EXPECT_EQ(client.call<v1::RestartWorldResponse>().hash(), plain_hash(discs, 0));
    EXPECT_FALSE(client.world().running());
    EXPECT_EQ(client.step(10).hash(), plain_hash(discs, 10));
  }
}

TEST(Restart, LeavesAWorldThatACallCreated) {
  Client client;
  client.create(discs);
  client.step(3);
  EXPECT_FALSE(client.world().can_restart());
  expect_refusal(client.attempt("RestartWorld"), Code::failed_precondition, "foretick view");
  EXPECT_EQ(client.world().tick(), 3);
}

}  // namespace
}  // namespace foretick::server

#include "service/client.hpp"

namespace foretick::server {
namespace {

std::string plans_of(const std::vector<std::string>& commands) {
  std::string plans = R"("plans": [)";
  for (const std::string& command : commands) {
    plans += R"({"commands": [)" + command + "]},";
  }
  return plans + "],";
}

std::vector<EntityId> listed(const auto& ids) { return {ids.begin(), ids.end()}; }

/// Holds a reply's branch to what the library's own branch says of entities 1 and 40. Its events
/// and paths take in the present, that time, and the plan's tick, which is `since` the present.
void expect_as_in(const Branch& branch, Ticks since, Milliseconds time,
                  const v1::Outcome& outcome) {
  const std::array<EntityId, 2> ids{1, 40};
  const Ticks end = Duration(time).in_ticks(60);
  const Forecast past = branch.predict(ids, std::min({since, end, Ticks{}}), {.path = true});
  const Forecast future = branch.predict(ids, std::max(end, Ticks{}), {.path = true});
  EXPECT_EQ(outcome.hash(), hash_text(branch.hash(time)));
  EXPECT_EQ(outcome.events_size(), std::ssize(past.events) + std::ssize(future.events));
  ASSERT_EQ(outcome.entities_size(), 2);
  EXPECT_EQ(outcome.entities(0).position().x(), branch.state(1, time).position.x);
  EXPECT_EQ(outcome.entities(1).velocity().y(), branch.state(40, time).velocity.y);
  EXPECT_EQ(outcome.entities(1).path_size(),
            std::ssize(past.entities[1].path) + std::ssize(future.entities[1].path) - 1);
}

TEST(Plans, GiveWhatBranchesDoInThePastInTheWindowAndBeyondIt) {
  Client client;
  client.create(crowd(200), R"("window": {"future_ms": 300})");
  client.step(10);
  Timeline timeline(plain_world(crowd(200), 0), {.future = Milliseconds(300)});
  while (timeline.tick() < 10) {
    timeline.advance();
  }

  std::vector<std::string> commands;
  commands.reserve(9);
  for (int plan = 0; plan < 9; ++plan) {
    commands.push_back(set_velocity(4 + 3 * plan, 40, plan, 9));
  }
  for (const int ms : {-20, 0, 110, 300, 420}) {
    const std::string request = plans_of(commands) +
                                R"("ids": [40, 1, 40], "events": true, "path": true, "ms": )" +
                                std::to_string(ms);
    const auto in_full = client.call<v1::WhatIfResponse>(request);
    const auto rolled_out = client.call<v1::WhatIfResponse>(request + R"(, "omit_changed": true)");
    for (int plan = 0; plan < 9; ++plan) {
      SCOPED_TRACE(std::to_string(ms) + " ms, plan " + std::to_string(plan));
      const Command command{.tick = 4 + 3 * plan, .action = SetVelocity{40, {1.0 * plan, 9}}};
      const Branch branch = timeline.what_if(Plan{{command}});
      v1::Outcome outcome = in_full.branches(plan);
      expect_as_in(branch, Ticks{*command.tick - 10}, Milliseconds(ms), outcome);
      EXPECT_EQ(listed(outcome.changed()), branch.changes().entities);
      EXPECT_FALSE(outcome.has_ended());

      outcome.clear_changed();
      EXPECT_EQ(rolled_out.branches(plan).DebugString(), outcome.DebugString());
    }
  }
}

/// Checks that the first disc starts at (-5, 0) at tick 0, and meets the second at 200 ms.
void expect_the_early_hit(const v1::Outcome& outcome) {
  EXPECT_EQ(outcome.entities(0).path(0).time_ms(), 0);
  EXPECT_EQ(outcome.entities(0).path(0).position().x(), -5);
  ASSERT_GT(outcome.events_size(), 0);
  EXPECT_EQ(outcome.events(0).type(), v1::EVENT_TYPE_BEGIN);
  EXPECT_NEAR(outcome.events(0).time_ms(), 200, 1e-6);
}

TEST(Plans, InThePastAreWatchedFromTheirOwnTick) {
  Client client;
  client.create(discs, R"("window": {"past_ms": 1000})");
  client.step(60);

  // The discs are 8 apart and now close at 40. Then the first goes back at 10, from x = 1.
  const std::string request =
      plans_of({set_velocity(0, 1, 30, 0)}) + R"("ids": [1], "path": true, )";
  for (const int ms : {-500, 0, 500}) {
    for (const char* more : {R"("events": true)", R"("events": true, "omit_changed": true)"}) {
      const auto reply =
          client.call<v1::WhatIfResponse>(request + more + R"(, "ms": )" + std::to_string(ms));
      expect_the_early_hit(reply.branches(0));
      EXPECT_NEAR(reply.branches(0).entities(0).position().x(), 1 - (800 + ms) / 100.0, 1e-6);
    }
  }

  const auto reply = client.call<v1::WhatIfResponse>(
      request + R"("ms": 500, "event_patterns": [{}], "until": {"events": [{"type": "end"}]})");
  expect_the_early_hit(reply.branches(0));
  EXPECT_EQ(reply.branches(0).ended().by(), v1::ENDED_BY_EVENT);
  EXPECT_LT(reply.branches(0).ended().time_ms(), 250);
}

TEST(Plans, ThatTakeBackAPastCommandAreWatchedFromItsTick) {
  Client client;
  client.create(discs, R"("window": {"past_ms": 1000})");
  client.submit(R"({"tick": 6, "source": 2, "sequence": 0, "destroy": {"id": 2}})");
  client.step(60);

  const auto reply = client.call<v1::WhatIfResponse>(
      plans_of({R"({"source": 2, "sequence": 0, "revision": 1, "withdraw": {}})"}) +
      R"("ids": [1], "path": true, "events": true)");
  EXPECT_NEAR(reply.branches(0).entities(0).path(0).time_ms(), 100, 1e-9);
  ASSERT_GT(reply.branches(0).events_size(), 0);
  EXPECT_NEAR(reply.branches(0).events(0).time_ms(), 400, 1e-6);
}

TEST(Plans, EndAtAnEventOrElseAtTheHorizon) {
  // With the first plan the discs close at 21 and meet at 381 ms, in the tick that ends at 23/60 s.
  const std::string request = plans_of({set_velocity(0, 1, 11, 0), set_velocity(0, 1, 0, 90)}) +
                              R"("ms": 2000, "ids": [2], "event_patterns": [{"type": "begin"}],
                                 "until": {"events": [{"type": "begin", "entity": 2, "other": 1}]})";

  // With room for one command at a time, the plans cannot be rolled out together.
  for (const std::size_t max_commands : {10U, 1U}) {
    Client client({.limits = {.max_commands = max_commands}});
    client.create(discs);
    const auto reply = client.call<v1::WhatIfResponse>(request);

    const v1::Outcome& hit = reply.branches(0);
    EXPECT_EQ(hit.ended().by(), v1::ENDED_BY_EVENT);
    EXPECT_NEAR(hit.ended().time_ms(), 23'000.0 / 60, 1e-9);
    EXPECT_EQ(hit.hash(), plain_hash(discs, 23, {{.action = SetVelocity{1, {11, 0}}}}));
    EXPECT_NEAR(hit.entities(0).velocity().x(), 11, 1e-9);
    ASSERT_EQ(hit.events_size(), 1);
    EXPECT_NEAR(hit.events(0).value(), 21, 1e-9);
    EXPECT_EQ(hit.changed_size(), 0);

    const v1::Outcome& miss = reply.branches(1);
    EXPECT_EQ(miss.ended().by(), v1::ENDED_BY_HORIZON);
    EXPECT_NEAR(miss.entities(0).position().x(), -15, 1e-9);
    EXPECT_EQ(miss.events_size(), 0);
  }
}

TEST(Plans, WithoutIdsOrChangesTellOfNoEntity) {
  Client client;
  client.create(discs);
  const auto reply = client.call<v1::WhatIfResponse>(
      plans_of({set_velocity(0, 1, 11, 0)}) +
      R"("ms": 500, "omit_changed": true, "event_patterns": [{"entity": 2}])");
  EXPECT_EQ(reply.branches(0).entities_size(), 0);
  EXPECT_EQ(reply.branches(0).changed_size(), 0);
  EXPECT_EQ(reply.branches(0).events_size(), 2);
}

TEST(Plans, SimulatePlaysToRestWithAndWithoutAPlan) {
  Client client;
  const auto reply = client.ask<v1::SimulateResponse>([](Message& request) {
    io::read_json('{' + plans_of({set_velocity(0, 1, 8, 0)}) +
                      R"("ms": 60000, "ids": [1], "until": {"rest": true},
      "scene": {"entities": [{"shape": {"circle": {"radius": 1}}, "velocity": [2, 0], "linear_damping": 4}]}})",
                  request);
  });

  // A damped body goes as far as its speed over its damping, less the little that sleep cuts off.
  EXPECT_EQ(reply.ended().by(), v1::ENDED_BY_REST);
  EXPECT_NEAR(reply.entities(0).position().x(), 0.5, 0.03);
  EXPECT_EQ(reply.branches(0).ended().by(), v1::ENDED_BY_REST);
  EXPECT_NEAR(reply.branches(0).entities(0).position().x(), 2, 0.03);
  EXPECT_GT(reply.branches(0).ended().time_ms(), reply.ended().time_ms());
}

TEST(Plans, AFaultyRequestIsNamed) {
  Client client;
  client.create(discs);
  client.step(5);
  const auto attempt = [&](const std::string& fields) { return client.attempt("WhatIf", fields); };

  expect_refusal(attempt(R"("omit_changed": true, "plans": [{}, {"commands": [{"tick": 1}]}])"),
                 Code::invalid_argument, "plans[1].commands[0]");
  expect_refusal(attempt(R"("omit_changed": true, "plans": [{}, {"commands": [{"wake": {}}]}])"),
                 Code::invalid_argument, "plans[1].commands[0].wake.id");
  expect_refusal(attempt(R"("events": true, "event_patterns": [{}])"), Code::invalid_argument,
                 "not both");
  expect_refusal(attempt(R"("ms": -20, "until": {"rest": true})"), Code::invalid_argument, "ms: ");

  ScriptedExchange exchange;
  exchange.requests.emplace_back([](Message& message) {
    auto& request = dynamic_cast<v1::WhatIfRequest&>(message);
    request.set_world("w");
    request.mutable_until()->add_events()->set_type(
        static_cast<v1::EventType>(v1::EventType_MAX + 1));
  });
  expect_refusal(client.run("WhatIf", exchange), Code::invalid_argument, "until.events[0].type");
}

TEST(Plans, StopOnceTheirReplyIsTooLarge) {
  Client client({.limits = {.max_reply_mib = 1}});
  client.create(discs);
  expect_refusal(
      client.attempt("WhatIf",
                     plans_of(std::vector<std::string>(200)) +
                         R"("ms": 1000, "ids": [1, 2, 3], "path": true, "omit_changed": true)"),
      Code::resource_exhausted, "].max_reply_mib");
}

}  // namespace
}  // namespace foretick::server

#include <cstring>

#include "service/client.hpp"

namespace foretick::server {
namespace {

class Questions : public testing::Test {
 protected:
  Questions() { client.create(discs); }

  Client client;
};

TEST_F(Questions, PredictFollowsABounceWithinAndBeyondTheWindow) {
  const auto soon = client.call<v1::PredictResponse>(R"("ms": 505, "events": true, "ids": [1])");
  ASSERT_EQ(soon.entities_size(), 1);
  EXPECT_NEAR(soon.entities(0).position().x(), -1 - 1.05, 1e-9);
  EXPECT_EQ(soon.events(0).type(), v1::EVENT_TYPE_BEGIN);
  EXPECT_NEAR(soon.events(0).time_ms(), 400, 1e-6);

  const auto late = client.call<v1::PredictResponse>(R"("ms": 3000)");
  ASSERT_EQ(late.entities_size(), 3);
  EXPECT_NEAR(late.entities(1).position().x(), 1 + 26, 1e-9);
  expect_refusal(client.attempt("Predict", R"("ids": [9])"), Code::not_found, "9");
}

TEST_F(Questions, PredictReadsThePastAndCountsFromAGivenTick) {
  client.step(18);
  const auto x_of_first = [&](const std::string& time) {
    return client.call<v1::PredictResponse>(time).entities(0).position().x();
  };
  EXPECT_NEAR(x_of_first(R"("ms": -200)"), -4, 1e-9);
  EXPECT_NEAR(x_of_first(R"("tick": 6, "ms": 50)"), -3.5, 1e-9);
  expect_refusal(client.attempt("Predict", R"("ms": -251)"), Code::out_of_range, "earliest");
}

TEST_F(Questions, PredictPacksTheEntitiesOfARegion) {
  const auto reply = client.call<v1::PredictResponse>(
      R"("ms": 1000, "packed": true, "region": {"min": [-1e300, 40], "max": [1e300, 49.5]})");
  double row[8];
  ASSERT_EQ(reply.packed(0).rows().size(), sizeof(row));
  std::memcpy(row, reply.packed(0).rows().data(), sizeof(row));
  EXPECT_EQ(row[0], 3);
  EXPECT_NEAR(row[2], 1, 1e-9);
  EXPECT_EQ(row[3], 50);
}

TEST_F(Questions, WhatIfListsWhatEachPlanChangesAndChangesNothing) {
  const auto reply = client.call<v1::WhatIfResponse>(R"("ms": 500, "plans": [{"commands": [)" +
                                                     set_velocity(0, 1, 0, 9) + R"(]},
         {"commands": [{"tick": 50, "spawn": {"kind": "disc", "id": 7, "position": [0, 99]}}]}])");

  EXPECT_EQ(reply.branches(0).hash(), plain_hash(discs, 30, {{.action = SetVelocity{1, {0, 9}}}}));
  EXPECT_THAT(reply.branches(0).changed(), ElementsAre(1, 2));
  EXPECT_NEAR(reply.branches(0).entities(1).position().x(), 0, 1e-9);
  EXPECT_FALSE(reply.branches(1).entities(0).alive());
  EXPECT_EQ(client.step(30).hash(), plain_hash(discs, 30));

  expect_refusal(client.attempt("WhatIf", R"("plans": [{}, {"commands": [{"tick": 1}]}])"),
                 Code::invalid_argument, "plans[1].commands[0]");
}

TEST_F(Questions, SimulateNeedsNoWorld) {
  const auto reply = client.ask<v1::SimulateResponse>([](Message& request) {
    io::read_json(R"({"ms": 500, "scene": )" + discs + R"(, "plans": [{"commands": [)" +
                      set_velocity(0, 1, 0, 9) + "]}]}",
                  request);
  });
  EXPECT_EQ(reply.hash(), plain_hash(discs, 30));
  EXPECT_EQ(reply.entities_size(), 3);
  EXPECT_EQ(reply.branches(0).hash(), plain_hash(discs, 30, {{.action = SetVelocity{1, {0, 9}}}}));
  EXPECT_EQ(client.service.stats().worlds, 1U);
}

TEST_F(Questions, QueryAnswersEachTypeAtATime) {
  // At 200 ms the discs are at x = -3 and 3.
  const auto reply = client.call<v1::QueryResponse>(R"("ms": 200, "questions": [
      {"point": [3, 0]},
      {"overlap": {"shape": {"box": {"width": 5, "height": 1}}}},
      {"nearest": {"point": [10, 0], "count": 2}},
      {"ray": {"from": [-10, 0], "to": [10, 0]}, "filter": {"ignore": 1}},
      {"ray": {"from": [-10, 0], "to": [10, 0], "all": true}},
      {"shape_cast": {"shape": {"circle": {"radius": 1}}, "from": [3, 9], "to": [3, 0]}},
      {"column": [3, 0]}])");

  EXPECT_THAT(reply.answers(0).ids(), ElementsAre(2));
  EXPECT_THAT(reply.answers(1).ids(), ElementsAre(1, 2));
  EXPECT_NEAR(reply.answers(2).hits(1).distance(), 12, 1e-6);
  EXPECT_NEAR(reply.answers(3).hits(0).distance(), 12, 1e-6);
  EXPECT_EQ(reply.answers(4).hits_size(), 2);
  EXPECT_NEAR(reply.answers(5).hits(0).distance(), 7, 1e-6);
  EXPECT_NEAR(reply.answers(6).runs(0).top(), -1, 1e-6);

  expect_refusal(client.attempt("Query", R"("questions": [{"point": [0, 0]}, {"ray": {}}, {}])"),
                 Code::invalid_argument, "questions[1].ray.from");
}

TEST_F(Questions, GetEntitiesFindsByIdAndName) {
  const auto reply = client.call<v1::GetEntitiesResponse>(R"("ids": [3, 8], "names": ["left"])");
  ASSERT_EQ(reply.entities_size(), 2);
  EXPECT_EQ(reply.entities(0).entity().name(), "left");
  EXPECT_EQ(reply.entities(1).entity().shape().circle().radius(), 1);
  EXPECT_EQ(reply.entities(1).profile(), client.call<v1::PredictResponse>().entities(2).profile());
}

TEST_F(Questions, InspectShowsOneStepWithinARegion) {
  client.submit(set_velocity(0, 1, 11, 0));  // They now meet at 381 ms.
  const auto reply = client.call<v1::InspectResponse>(
      R"("tick": 22, "cells": true, "contacts": true, "region": {"min": [-9, -9], "max": [9, 9]})");
  EXPECT_EQ(reply.stats().awake(), 3U);
  ASSERT_EQ(reply.contacts_size(), 1);
  EXPECT_EQ(reply.contacts(0).b(), 2U);

  std::uint32_t in_cells = 0;
  for (const v1::GridCell& cell : reply.cells()) {
    in_cells += cell.entities();
  }
  EXPECT_EQ(in_cells, 2U);
}

}  // namespace
}  // namespace foretick::server

#include <cstring>

#include "service/client.hpp"

namespace foretick::server {
namespace {

std::vector<JointId> joint_ids(const auto& joints) {
  std::vector<JointId> ids;
  for (const v1::JointState& joint : joints) {
    ids.push_back(joint.id());
  }
  return ids;
}

std::vector<JointId> described_ids(const v1::GetJointsResponse& reply) {
  std::vector<JointId> ids;
  for (const v1::DescribedJoint& described : reply.joints()) {
    ids.push_back(described.joint().id());
  }
  return ids;
}

/// One disc, which the world holds by so many joints.
std::string held_by(int count, const std::string& name = "") {
  std::string scene = R"({"entities": [{"shape": {"circle": {"radius": 1}}, "motion": "kinematic"}],
                          "joints": [)";
  for (int joint = 0; joint < count; ++joint) {
    scene += R"({"b": 1, "weld": {}, "name": ")" + name + "\"},";
  }
  return scene + "]}";
}

class HostedJoints : public testing::Test {
 protected:
  void SetUp() override { client.create(lamps); }

  Client client;
};

TEST_F(HostedJoints, ComeInAPredictionOnlyIfAskedAndOnlyForItsEntities) {
  const auto ids_for = [&](const std::string& fields) {
    return joint_ids(client.call<v1::PredictResponse>(fields).joints());
  };
  EXPECT_THAT(ids_for(""), ElementsAre());
  EXPECT_THAT(ids_for(R"("joints": true)"), ElementsAre(1, 2));
  EXPECT_THAT(ids_for(R"("joints": true, "ids": [2])"), ElementsAre(2));
  EXPECT_THAT(ids_for(R"("joints": true, "region": {"min": [-1, -1], "max": [1, 1]})"),
              ElementsAre(1));
  EXPECT_EQ(client.world().joint_count(), 2U);
  EXPECT_EQ(client.service.stats().joints, 2U);
}

TEST_F(HostedJoints, CarryTheWeightThatHangsOnThem) {
  const auto reply = client.call<v1::PredictResponse>(R"("joints": true, "ms": 200)");
  ASSERT_EQ(reply.joints_size(), 2);
  EXPECT_NEAR(reply.joints(0).force(), 20, 0.2);
  EXPECT_NEAR(reply.joints(0).torque(), 0, 1e-6);
  EXPECT_NEAR(reply.joints(1).force(), 10, 0.1);
  EXPECT_NEAR(reply.joints(1).coordinate(), 3, 1e-3);
}

TEST_F(HostedJoints, ArePackedInTheOrderThatTheSchemaGives) {
  const std::string fields = R"("joints": true, "ms": 100, "ids": [2])";
  const v1::JointState plain = client.call<v1::PredictResponse>(fields).joints(0);
  const auto reply = client.call<v1::PredictResponse>(fields + R"(, "packed": true)");

  std::array<double, 11> row{};
  ASSERT_EQ(reply.packed_joints(0).rows().size(), sizeof(row));
  std::memcpy(row.data(), reply.packed_joints(0).rows().data(), sizeof(row));
  EXPECT_THAT(
      row, ElementsAre(2, static_cast<double>(plain.profile()), 0, 2, 10, 3, plain.anchor_b().x(),
                       plain.anchor_b().y(), plain.force(), plain.torque(), plain.coordinate()));
  EXPECT_EQ(reply.joints_size(), 0);
}

TEST_F(HostedJoints, AreFoundByIdNameOrEntity) {
  const auto ids_for = [&](const std::string& fields) {
    return described_ids(client.call<v1::GetJointsResponse>(fields));
  };
  EXPECT_THAT(ids_for(""), ElementsAre(1, 2));
  EXPECT_THAT(ids_for(R"("ids": [9, 2, 2])"), ElementsAre(2));
  EXPECT_THAT(ids_for(R"("names": ["hook", "none"])"), ElementsAre(1));
  EXPECT_THAT(ids_for(R"("entities": [2, 9], "names": ["hook"])"), ElementsAre(1, 2));
  EXPECT_THAT(ids_for(R"("entities": [9])"), ElementsAre());

  const v1::DescribedJoint rod = client.call<v1::GetJointsResponse>().joints(1);
  EXPECT_EQ(rod.joint().distance().length(), 3);
  EXPECT_EQ(rod.state().anchor_a().y(), 3);
}

TEST_F(HostedJoints, TakeLateCommandsAsIfTheyHadComeOnTime) {
  client.step(12);
  const v1::Receipt receipt =
      client
          .submit(R"({"tick": 3, "add_joint": {"a": 1, "b": 2, "distance": {}}},
    {"tick": 4, "set_joint": {"id": 1, "break_force": 70}}, {"tick": 5, "remove_joint": {"id": 2}})")
          .receipts(0);

  EXPECT_EQ(client.world().hash(),
            plain_hash(lamps, 12,
                       {{.tick = 3, .action = AddJoint{{.a = 1, .b = 2, .kind = Distance{}}}},
                        {.tick = 4, .action = SetJoint{.id = 1, .break_force = 70}},
                        {.tick = 5, .action = RemoveJoint{2}}}));
  EXPECT_THAT(described_ids(client.call<v1::GetJointsResponse>()),
              ElementsAre(1, spawned_id(receipt.source(), receipt.sequence())));
  EXPECT_THAT(described_ids(client.call<v1::GetJointsResponse>(R"("tick": 2)")), ElementsAre(1, 2));
}

TEST_F(HostedJoints, AFaultyOneIsRefusedWithItsPath) {
  expect_refusal(
      client.attempt("Submit",
                     R"("commands": [{"add_joint": {"b": 1, "prismatic": {"axis": [0, 0]}}}])"),
      Code::invalid_argument, "commands[0].add_joint.prismatic.axis");
  expect_refusal(client.attempt("WhatIf", R"("plans": [{"commands": [{"add_joint": {"b": 1}}]}])"),
                 Code::invalid_argument, "plans[0].commands[0].add_joint: needs a kind");
}

TEST_F(HostedJoints, AWhatIfCutsOneAndLeavesTheWorldAlone) {
  const std::string question =
      R"("plans": [{"commands": [{"remove_joint": {"id": 2}}]}], "ms": 1000, "joints": true)";
  const v1::Outcome outcome = client.call<v1::WhatIfResponse>(question).branches(0);

  EXPECT_THAT(outcome.changed_joints(), ElementsAre(2));
  ASSERT_THAT(joint_ids(outcome.joints()), ElementsAre(2));
  EXPECT_FALSE(outcome.joints(0).alive());
  EXPECT_NEAR(outcome.entities(0).position().y(), -5, 0.1);
  EXPECT_EQ(client.world().joint_count(), 2U);

  const auto simulated = client.ask<v1::SimulateResponse>([&](Message& request) {
    io::read_json(R"({"scene": )" + lamps + ',' + question + '}', request);
  });
  EXPECT_THAT(joint_ids(simulated.joints()), ElementsAre(1, 2));
  EXPECT_EQ(simulated.branches(0).SerializeAsString(), outcome.SerializeAsString());
}

TEST_F(HostedJoints, ABreakIsListedBeforeAndAfterItHappens) {
  client.submit(tug_at_the_hook);
  for (const Tick ticks : {0, 20}) {
    client.step(ticks);
    const auto reply = client.call<v1::GetEventsResponse>(R"("types": ["break"])");
    ASSERT_EQ(reply.events_size(), 1);
    const v1::Event& event = reply.events(0);
    EXPECT_EQ(std::tuple(event.joint(), event.a(), event.b(), event.tick()),
              std::tuple(1U, 0U, 1U, 10));
  }
}

TEST_F(HostedJoints, GoWithAnExport) {
  client.submit(R"({"tick": 20, "set_joint": {"id": 2, "distance": {"length": 2}}})");
  client.step(25);
  const auto exported = client.call<v1::ExportWorldResponse>(R"("with_past": true)");

  Client other;
  other.ask<v1::CreateWorldResponse>(
      [&](Message& request) { request.ParseFromString(exported.SerializeAsString()); });
  EXPECT_EQ(other.step(30).hash(), client.step(30).hash());
  EXPECT_EQ(other.call<v1::GetJointsResponse>().joints(1).joint().distance().length(), 2);
}

TEST(ManyJoints, AreLimitedInNumberAndCountTowardMemory) {
  ServiceOptions options;
  options.limits.world.max_joints = 1000;
  Client client(options);
  expect_refusal(client.attempt("CreateWorld", R"("scene": )" + held_by(1001)),
                 Code::resource_exhausted, "max_joints");

  client.create(held_by(1000), R"("window": {"past_ms": 0, "future_ms": 0})");
  const auto exported = client.call<v1::ExportWorldResponse>();
  const std::uint64_t with_joints = client.world().memory();
  client.submit(R"({"destroy": {"id": 1}})");
  client.step(2);
  EXPECT_GT(with_joints, client.world().memory() + std::size_t{1000} * 4 * sizeof(double));

  options.limits.world.max_joints = 999;
  ScriptedExchange exchange;
  exchange.requests = {
      [&](Message& request) { request.ParseFromString(exported.SerializeAsString()); }};
  expect_refusal(Client(options).run("CreateWorld", exchange), Code::resource_exhausted,
                 "max_joints");
}

TEST(ManyJoints, ComeInPages) {
  Client client;
  client.create(held_by(4000, std::string(1000, 'x')), R"("window": {"future_ms": 0})");
  const auto first = client.call<v1::GetJointsResponse>();
  const auto second =
      client.call<v1::GetJointsResponse>(R"("page_token": ")" + first.next_page_token() + '"');

  EXPECT_EQ(first.joints_size() + second.joints_size(), 4000);
  EXPECT_EQ(second.joints(0).joint().id(), first.joints_size() + 1);
  EXPECT_EQ(second.next_page_token(), "");
}

TEST(GetEvents, GivesThoseBetweenTwoTimesAndOfTheTypesAsked) {
  Client client;
  client.create(discs);
  client.step(30);
  const auto count_for = [&](const std::string& fields) {
    return client.call<v1::GetEventsResponse>(fields).events_size();
  };
  EXPECT_EQ(count_for(""), 2);
  EXPECT_EQ(count_for(R"("types": ["begin", "spawn"])"), 1);
  EXPECT_EQ(count_for(R"("from_ms": -50, "to_ms": 3000)"), 0);
  EXPECT_EQ(count_for(R"("tick": 20, "from_ms": 0, "to_ms": 100)"), 2);

  expect_refusal(client.attempt("GetEvents", R"("from_ms": -400)"), Code::out_of_range, "");
  expect_refusal(client.attempt("GetEvents", R"("to_ms": -400)"), Code::out_of_range, "to_ms");
  expect_refusal(client.attempt("GetEvents", R"("from_ms": 2, "to_ms": 1)"), Code::invalid_argument,
                 "to_ms: is before from_ms");
  expect_refusal(client.attempt("GetEvents", R"("types": [0])"), Code::invalid_argument, "types");
}

}  // namespace
}  // namespace foretick::server

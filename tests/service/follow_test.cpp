#include <random>

#include "foretick/io/replica.hpp"
#include "foretick/io/snapshot.hpp"
#include "service/carts.hpp"

namespace foretick::server {
namespace {

class Following : public testing::Test {
 protected:
  void SetUp() override { client.create(carts, R"("window": {"past_ms": 100, "future_ms": 50})"); }

  /// The first update of a new stream, in as many messages as it takes.
  std::vector<v1::FollowResponse> next_messages() {
    std::vector<v1::FollowResponse> messages;
    ScriptedExchange exchange;
    exchange.requests = {
        [&](Message& request) { request.ParseFromString(replica.follow_request()); }};
    exchange.on_reply = [&](const Message& reply) {
      messages.emplace_back().CopyFrom(reply);
      return messages.back().more();
    };
    EXPECT_EQ(client.run("Follow", exchange).code, Code::canceled);
    return messages;
  }

  /// The replica checks each hash that it is given, and this checks the present's.
  io::ReplicaUpdate resume() {
    std::optional<io::ReplicaUpdate> update;
    for (const v1::FollowResponse& message : next_messages()) {
      update = replica.take(message.SerializeAsString());
    }
    EXPECT_EQ(hash_text(replica.timeline()->hash()), client.world().hash());
    return update.value();
  }

  Client client{{.rules = {plugins({"cart_rules"})}}};
  io::Replica replica{"w", {plugins({"cart_rules"})[0].rules}};
};

TEST_F(Following, ASnapshotHoldsNoCommandAndAnUpdateOnlyThoseThatActed) {
  client.step(10);
  client.submit(throttle(9, 1, 1) + "," + throttle(10, 2, 1));
  const v1::FollowResponse update = next_messages().at(0);
  EXPECT_TRUE(io::decode_snapshot(update.snapshot(0)).commands.empty());
  ASSERT_EQ(update.commands_size(), 1);
  EXPECT_EQ(update.commands(0).tick(), 9);
  EXPECT_EQ(update.hashes_size(), 7);
  EXPECT_EQ(update.rules().plugins(0).name(), "carts");
}

TEST_F(Following, ACursorResumesThroughLateRevisedAndFinalCommands) {
  std::mt19937 random(5);
  const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
  Tick present = client.step(6).tick();
  EXPECT_TRUE(resume().from_snapshot);

  std::size_t corrections = 0;
  std::uint32_t revision = 0;
  for (int round = 0; round < 200; ++round) {
    for (int batch = below(10) == 0 ? 25 : below(3); batch > 0; --batch) {
      client.submit(throttle(present - 6 + below(10), 1 + random() % 2, below(9), ++revision));
      present = client.step(below(4) == 0 ? below(10) : 0).tick();
    }
    const io::ReplicaUpdate update = resume();
    EXPECT_FALSE(update.from_snapshot) << round;
    corrections += update.changes.entities.empty() ? 0 : 1;
  }
  EXPECT_GT(corrections, 50U);
}

TEST_F(Following, ALateCommandBringsEveryHashThatItMayHaveChanged) {
  client.step(10);
  resume();
  client.submit(throttle(6, 1, 1));
  EXPECT_EQ(resume().hashes_checked, 4U);
  EXPECT_EQ(resume().hashes_checked, 0U);
}

TEST_F(Following, AGapOfTenSecondsNeedsNoSnapshotAndALongerOneGetsOne) {
  client.step(590);
  resume();
  client.submit(throttle(595, 1, 1) + "," + throttle(900, 2, 1));
  client.step(600);
  EXPECT_FALSE(resume().from_snapshot);
  client.step(1300);
  EXPECT_TRUE(resume().from_snapshot);
}

TEST_F(Following, ACommandThatMovesOutOfThePastBringsASnapshot) {
  client.submit(throttle(3, 1, 1));
  client.step(5);
  resume();
  client.submit(R"({"source": 1, "sequence": 3, "revision": 1, "withdraw": {}})");
  EXPECT_TRUE(resume().from_snapshot);
}

TEST_F(Following, ANameThatIsUsedAgainBringsASnapshot) {
  client.submit(throttle(3, 1, 1));
  client.step(5);
  resume();
  client.step(10);
  client.submit(R"({"tick": 14, "source": 1, "sequence": 3, "destroy": {"id": 2}})");
  EXPECT_TRUE(resume().from_snapshot);
}

TEST_F(Following, AnotherWorldOfTheNameBringsASnapshotInPiecesIfItIsLarge) {
  resume();
  client.call<v1::DeleteWorldResponse>();
  client.ask<v1::CreateWorldResponse>([](Message& request) {
    io::read_json(R"({"world": "w", "scene": {}})", request);
    v1::Scene& scene = *static_cast<v1::CreateWorldRequest&>(request).mutable_scene();
    for (int i = 0; i < 20'000; ++i) {
      v1::Entity& entity = *scene.add_entities();
      entity.set_name(std::string(200, 'x'));
      entity.set_motion(v1::MOTION_STATIC);
      entity.mutable_shape()->mutable_circle()->set_radius(1);
    }
  });
  EXPECT_GT(next_messages().size(), 1U);
  EXPECT_TRUE(resume().from_snapshot);
}

TEST_F(Following, AReplicaRefusesOtherRulesAndNoticesOtherResults) {
  client.submit(throttle(0, 1, 1));
  GameRules faster = plugins({"faster_cart_rules"})[0].rules;
  replica = io::Replica("w", {faster});
  EXPECT_THAT([&] { resume(); }, testing::ThrowsMessage<Error>(HasSubstr(R"("1" of "carts")")));

  faster.version = "1";
  replica = io::Replica("w", {faster});
  resume();
  client.step(3);
  EXPECT_THAT([&] { resume(); }, testing::ThrowsMessage<Error>(HasSubstr("another at tick 1")));
  EXPECT_EQ(replica.timeline()->tick(), 0);
  EXPECT_GT(next_messages().at(0).snapshot_size(), 0);
}

TEST_F(Following, CommandsOnTheWorldAndItsJointsReachOldAndNewFollowers) {
  client.step(10);
  resume();
  client.submit(R"({"tick": 7, "set_gravity": {"gravity": [0, -10]}},
                   {"tick": 8, "add_joint": {"a": 1, "b": 2, "distance": {}}},
                   {"tick": 9, "blast": {"center": [0, -3], "radius": 9, "impulse": 5}})");
  client.step(20);
  EXPECT_FALSE(resume().from_snapshot);

  replica = io::Replica("w", {plugins({"cart_rules"})[0].rules});
  EXPECT_TRUE(resume().from_snapshot);
  client.step(5);
  EXPECT_FALSE(resume().from_snapshot);
}

TEST_F(Following, ABadCursorIsRefused) {
  for (const std::string cursor : {"x", "1.2.3", "1.0.9.3", "1.0.0.0.0"}) {
    expect_refusal(client.attempt("Follow", R"("cursor": ")" + cursor + '"'),
                   Code::invalid_argument, "cursor");
  }
}

}  // namespace
}  // namespace foretick::server

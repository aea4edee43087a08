#include <sys/resource.h>

#include <csignal>
#include <semaphore>

#include "service/stored_world.hpp"

namespace foretick::server {
namespace {

/// While it lives, no file can be written.
class FullDisk {
 public:
  FullDisk() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit none{0, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &none);
  }

  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  sighandler_t handler_;
  rlimit before_{};
};

class Durability : public StoredService {
 protected:
  void SetUp() override {
    restart();
    client->create(discs);
    client->step(30);
    client->submit(set_velocity(20, 1, 0, 3), R"("request_id": "first")");
  }

  /// Streams a batch for each tick, and takes no reply until all have been read.
  std::vector<v1::SubmitStreamResponse> stream_ahead(const std::vector<Tick>& ticks) {
    ScriptedExchange exchange;
    exchange.duplex = true;
    std::counting_semaphore<> read(0);
    for (const Tick tick : ticks) {
      exchange.requests.emplace_back([&, tick](Message& request) {
        const std::string batch = R"("commands": [)" + set_velocity(tick, 2, 0, 9) + "]";
        io::read_json(Client::about_w(batch), request);
        read.release(tick == ticks.back() ? std::ssize(ticks) : 0);
      });
    }

    std::vector<v1::SubmitStreamResponse> replies;
    exchange.on_reply = [&](const Message& reply) {
      replies.emplace_back().CopyFrom(reply);
      return read.try_acquire_for(std::chrono::minutes(1));
    };
    EXPECT_EQ(client->run("SubmitStream", exchange).code, Code::ok);
    return replies;
  }

  std::vector<Command> commands{{20, 0, {}, 0, SetVelocity{1, {0, 3}}}};
};

TEST_F(Durability, JointsComeBackFromTheLogAndFromACheckpoint) {
  client->submit(R"({"tick": 18, "add_joint": {"id": 4, "a": 1, "b": 3, "distance": {}}},
                    {"tick": 32, "set_joint": {"id": 4, "name": "tie"}},
                    {"tick": 60, "remove_joint": {"id": 4}})");
  const std::string hash = client->step(20).hash();
  const auto joints = client->call<v1::GetJointsResponse>();
  ASSERT_EQ(joints.joints(0).joint().name(), "tie");

  for (const bool is_clean : {false, true}) {
    is_clean ? restart() : crash();
    EXPECT_EQ(client->world().hash(), hash);
    EXPECT_EQ(client->call<v1::GetJointsResponse>().DebugString(), joints.DebugString());
    EXPECT_EQ(client->call<v1::GetJointsResponse>(R"("tick": 61)").joints_size(), 0);
  }
}

TEST_F(Durability, GravityAndPropertiesComeBackFromTheLogAndFromACheckpoint) {
  client->submit(R"({"tick": 18, "set_gravity": {"gravity": [0, -3]}},
                    {"tick": 32, "set_properties": {"id": 3, "user_data": 7, "gravity_scale": 2}},
                    {"tick": 48, "set_gravity": {"gravity": [1, 0]}},
                    {"tick": 60, "blast": {"center": [0, 0], "radius": 99, "impulse": 5}})");
  const std::string hash = client->step(20).hash();
  const auto future = [&] { return client->call<v1::PredictResponse>(R"("ms": 500)"); };
  const v1::PredictResponse foretold = future();
  ASSERT_EQ(foretold.entities(2).user_data(), 7U);

  for (const bool is_clean : {false, true}) {
    is_clean ? restart() : crash();
    EXPECT_EQ(client->world().hash(), hash);
    EXPECT_EQ(client->world().settings().gravity().x(), 1);
    EXPECT_EQ(future().DebugString(), foretold.DebugString());
  }
}

TEST_F(Durability, AWorldOverALoweredLimitWaitsUntilItIsRaised) {
  ServiceOptions strict{.data = folder.path(data)};
  strict.limits.world.max_entities = 1;
  client.reset();
  client.emplace(strict);
  expect_refusal(client->attempt("Step"), Code::resource_exhausted, "max_entities");

  restart();
  EXPECT_EQ(client->world().hash(), plain_hash(discs, 30, commands));
}

TEST_F(Durability, AWorldComesBackWithItsHashWindowKindsAndRequestIds) {
  for (const bool is_clean : {false, true}) {
    is_clean ? restart() : crash();
    const v1::GetWorldResponse world = client->world();
    EXPECT_EQ(world.hash(), plain_hash(discs, 30, commands));
    EXPECT_EQ(world.first_tick(), 15);
    EXPECT_EQ(world.last_tick(), 90);
    EXPECT_EQ(world.warning(), "");
    const auto retry = client->submit(set_velocity(20, 1, 0, 3), R"("request_id": "first")");
    EXPECT_EQ(retry.receipts(0).sequence(), 1U);

    commands.push_back({15, 0, {}, 0, SetVelocity{3, {0, is_clean ? 1.0 : 2.0}}});
    client->submit(set_velocity(15, 3, 0, is_clean ? 1 : 2) +
                   R"(, {"tick": 99, "spawn": {"kind": "disc"}})");
    EXPECT_EQ(client->world().hash(), plain_hash(discs, 30, commands));
  }
}

TEST_F(Durability, ADeletedWorldStaysDeleted) {
  client->call<v1::DeleteWorldResponse>();
  crash();
  EXPECT_EQ(worlds().size(), 0U);
}

TEST_F(Durability, ALongLogIsFoldedIntoACheckpoint) {
  client->step(600);
  client->world_once([&](const auto& /*world*/) {
    return run_sql("PRAGMA busy_timeout = 9000; SELECT count(*) FROM records") == "0";
  });
  EXPECT_EQ(run_sql("SELECT last_record FROM checkpoints"), "3");
  client->step(1);
  crash();
  EXPECT_EQ(client->world().hash(), plain_hash(discs, 631, commands));
}

TEST_F(Durability, TicksFromBeforeACrashCountTowardACheckpoint) {
  client->step(400);
  crash();
  client->step(400);
  client->world_once([&](const auto& /*world*/) {
    return run_sql("PRAGMA busy_timeout = 9000; SELECT count(*) FROM records") == "0";
  });
  EXPECT_EQ(run_sql("SELECT last_record FROM checkpoints"), "4");
}

TEST_F(Durability, AWorldThatChangedSinceAVersionIsNotDeletedByIt) {
  const auto delete_after = [&](const std::function<void()>& change) {
    const std::string version = std::to_string(client->world().version());
    change();
    return client->attempt("DeleteWorld", R"("if_version": )" + version);
  };

  // Neither tick nor hash shows a command for the future.
  const auto submit = [&] { client->submit(set_velocity(40, 1, 0, 1)); };
  expect_refusal(delete_after(submit), Code::failed_precondition, "if_version");
  EXPECT_EQ(delete_after([&] { client->step(1); }).code, Code::failed_precondition);
  restart();
  EXPECT_EQ(delete_after([&] { submit(), restart(); }).code, Code::failed_precondition);
  EXPECT_EQ(delete_after([&] { client->call<v1::PredictResponse>(); }).code, Code::ok);
  EXPECT_EQ(client->service.stats().worlds, 0U);
}

TEST_F(Durability, ARunningClockIsStoredAndResumes) {
  client->call<v1::RunResponse>();
  const std::uint64_t commits = client->service.stats().store_commits;
  client->world_once([&](const auto&) { return client->service.stats().store_commits > commits; });
  crash();
  EXPECT_TRUE(client->world().running());
  EXPECT_GT(client->world().tick(), 30);

  const Tick resumed = client->world().tick();
  const Tick later =
      client->world_once([&](const auto& now) { return now.tick() > resumed; }).tick();
  EXPECT_GT(later, resumed);
  restart();
  EXPECT_GE(client->world().tick(), later);
}

TEST_F(Durability, AFullDiskIsAnErrorAndChangesNothing) {
  {
    const FullDisk full;
    const std::string batch = R"("commands": [)" + set_velocity(25, 2, 0, 9) + "]";
    expect_refusal(client->attempt("Submit", batch), Code::unavailable, "could not be stored");
    EXPECT_EQ(client->attempt("Step").code, Code::unavailable);
    EXPECT_EQ(client->attempt("DeleteWorld").code, Code::unavailable);
    EXPECT_EQ(client->status_of("CreateWorld", R"({"world": "v", "scene": {}})").code,
              Code::unavailable);
  }
  EXPECT_EQ(client->step(1).hash(), plain_hash(discs, 31, commands));
  crash();
  EXPECT_EQ(client->world().hash(), plain_hash(discs, 31, commands));
  EXPECT_EQ(worlds().size(), 1U);
}

// A follower may have been told of the command before it was lost.
TEST_F(Durability, AFullDiskStartsFollowersAgainFromASnapshot) {
  const auto follow_from = [&](const std::string& cursor) {
    v1::FollowResponse update;
    ScriptedExchange exchange;
    exchange.add(Client::about_w(R"("cursor": ")" + cursor + '"'));
    exchange.on_reply = [&](const Message& reply) { return update.CopyFrom(reply), false; };
    client->run("Follow", exchange);
    return update;
  };
  const std::string cursor = follow_from("").cursor();
  EXPECT_EQ(follow_from(cursor).snapshot_size(), 0);

  std::optional<FullDisk> full(std::in_place);
  const Status status =
      client->attempt("Submit", R"("commands": [)" + set_velocity(25, 2, 0, 9) + "]");
  full.reset();
  EXPECT_EQ(status.code, Code::unavailable);
  EXPECT_EQ(follow_from(cursor).snapshot_size(), 1);
}

TEST_F(Durability, AFullDiskPausesAClock) {
  client->call<v1::RunResponse>();
  std::optional<FullDisk> full(std::in_place);
  const auto halted = client->world_once([](const auto& world) { return !world.running(); });
  full.reset();
  EXPECT_THAT(halted.failure(), HasSubstr("could not be stored"));
  EXPECT_EQ(halted.hash(), plain_hash(discs, halted.tick(), commands));
}

TEST_F(Durability, WritersAtOnceAllLand) {
  std::vector<std::jthread> writers;
  for (std::uint32_t source = 1; source <= 4; ++source) {
    for (std::uint64_t sequence = 0; sequence < 10; ++sequence) {
      commands.push_back({25, source, sequence, 0, ApplyImpulse{3, {1.0 * source, 1}}});
    }
    writers.emplace_back([&, source] {
      for (int sequence = 0; sequence < 10; ++sequence) {
        std::ostringstream json;
        json << R"({"tick": 25, "source": )" << source << R"(, "sequence": )" << sequence
             << R"(, "apply_impulse": {"id": 3, "impulse": [)" << source << ", 1]}}";
        client->submit(json.str());
      }
    });
  }
  writers.clear();
  crash();
  EXPECT_EQ(client->world().hash(), plain_hash(discs, 30, commands));
}

TEST_F(Durability, AStreamReadsOnWhileItsBatchesAreStoredAndAnswersInOrder) {
  const auto replies = stream_ahead({25, 3, 16});
  ASSERT_EQ(replies.size(), 3U);
  EXPECT_EQ(replies[0].receipts(0).tick(), 25);
  EXPECT_EQ(replies[1].refusal().code(), static_cast<int>(Code::out_of_range));
  EXPECT_EQ(replies[2].receipts(0).tick(), 16);

  crash();
  commands.push_back({25, 0, {}, 0, SetVelocity{2, {0, 9}}});
  commands.push_back({16, 0, {}, 0, SetVelocity{2, {0, 9}}});
  EXPECT_EQ(client->world().hash(), plain_hash(discs, 30, commands));
}

TEST_F(Durability, AFullDiskRefusesEveryBatchThatAStreamHadReadAhead) {
  std::optional<FullDisk> full(std::in_place);
  const auto replies = stream_ahead({25, 26, 27});
  full.reset();

  ASSERT_EQ(replies.size(), 3U);
  for (const v1::SubmitStreamResponse& reply : replies) {
    EXPECT_EQ(reply.refusal().code(), static_cast<int>(Code::unavailable));
    EXPECT_EQ(reply.receipts_size(), 0);
  }
  EXPECT_EQ(client->world().hash(), plain_hash(discs, 30, commands));
}

class Damage : public Durability, public testing::WithParamInterface<const char*> {};

TEST_P(Damage, SparesOtherWorldsAndIsLeftAsFound) {
  ASSERT_EQ(client->status_of("CreateWorld", R"({"world": "v", "scene": {}})").code, Code::ok);
  crash(GetParam());
  const std::string rows =
      "SELECT hex(data) || (SELECT group_concat(hex(data)) FROM records WHERE world = 1) "
      "FROM checkpoints WHERE world = 1";
  const std::string found = run_sql(rows);

  expect_refusal(client->attempt("Step"), Code::data_loss, "left as found");
  EXPECT_EQ(client->attempt("CreateWorld", R"("scene": {})").code, Code::already_exists);
  EXPECT_EQ(client->status_of("Step", R"({"world": "v"})").code, Code::ok);
  restart();
  EXPECT_EQ(run_sql(rows), found);

  client->call<v1::DeleteWorldResponse>();
  EXPECT_EQ(client->create(discs).tick(), 0);
}

INSTANTIATE_TEST_SUITE_P(
    OfEachKind, Damage,
    testing::Values("UPDATE checkpoints SET data = substr(data, 2) WHERE world = 1",
                    "UPDATE records SET data = x'0801' WHERE number = 1",
                    "DELETE FROM records WHERE number = 1",
                    "DELETE FROM records WHERE number = 2"));

TEST_F(Durability, ALogOfAnotherRevisionIsReported) {
  crash("UPDATE records SET revision = 0");
  EXPECT_THAT(client->world().warning(), HasSubstr("stored by simulation revision 0"));
  EXPECT_EQ(client->world().hash(), plain_hash(discs, 30, commands));
}

TEST_F(Durability, AFolderThatCannotBeUsedIsRefusedByName) {
  EXPECT_THAT(refusal_of(folder.path(data)), HasSubstr("another server is using this folder"));
  EXPECT_THAT(refusal_of(folder.write("file", "")), HasSubstr("file: cannot be used"));

  client.reset();
  run_sql("PRAGMA user_version = 2");
  EXPECT_THAT(refusal_of(folder.path(data)), HasSubstr("worlds.sqlite: is from a later release"));
  run_sql("PRAGMA application_id = 1");
  EXPECT_THAT(refusal_of(folder.path(data)), HasSubstr("another program's"));
  folder.write(data + "/worlds.sqlite", std::string(999, 'x'));
  EXPECT_THAT(refusal_of(folder.path(data)), HasSubstr("not a database"));
}

}  // namespace
}  // namespace foretick::server

// Disks that fill or fail, and other processes, while the server runs.

#include <future>

#include "service/faulty_disk.hpp"
#include "service/stored_world.hpp"

namespace foretick::server {
namespace {

using namespace std::chrono_literals;

class Disk : public FaultyDisk, public StoredService {
 protected:
  void SetUp() override {
    restart();
    client->create(discs);
    client->step(30);
  }

  [[nodiscard]] bool is_ready() const { return client->service.readiness().code == Code::ok; }

  Status create_large(const std::string& world) {
    const std::string fields = R"("window": {"future_ms": 0}, "scene": )" + crowd(500);
    return client->status_of("CreateWorld", about(world, fields));
  }
};

TEST_F(Disk, WhenItIsFullAWorldCanBeDeletedAndItsRoomUsedAgain) {
  for (const char* world : {"a", "b", "c"}) {
    ASSERT_EQ(create_large(world).code, Code::ok);
  }
  is_full = true;
  Status status;
  for (int more = 0; more < 9 && status.code == Code::ok; ++more) {
    status = create_large("more-" + std::to_string(more));
  }
  expect_refusal(status, Code::unavailable, "could not be stored");

  call<v1::DeleteWorldResponse>("a");
  call<v1::DeleteWorldResponse>("b");
  EXPECT_EQ(create_large("a").message, "");
  EXPECT_EQ(client->step(1).hash(), plain_hash(discs, 31));

  is_full = false;
  crash();
  EXPECT_EQ(client->status_of("GetWorld", about("a")).code, Code::ok);
  EXPECT_EQ(client->status_of("GetWorld", about("b")).code, Code::not_found);
}

TEST_F(Disk, AWorldIsDeletedEvenIfTheDatabaseTakesNotOneByte) {
  fails_writes = true;
  client->call<v1::DeleteWorldResponse>();
  EXPECT_EQ(client->attempt("GetWorld").code, Code::not_found);
  kill();
  restart();
  EXPECT_FALSE(is_ready());
  EXPECT_EQ(client->attempt("GetWorld").code, Code::not_found);

  fails_writes = false;
  EXPECT_EQ(client->create(discs).tick(), 0);
  EXPECT_EQ(run_sql("SELECT count(*) FROM checkpoints"), "1");
}

TEST_F(Disk, TheServerIsNotReadyWhileItTakesNoWrites) {
  EXPECT_TRUE(is_ready());
  fails_writes = true;
  EXPECT_EQ(client->attempt("Step").code, Code::unavailable);
  expect_refusal(client->service.readiness(), Code::unavailable, "takes no writes");
  fails_writes = false;
  EXPECT_TRUE(comes_true([&] { return is_ready(); }));
}

TEST_F(Disk, AChangeThatAFailedSyncRefusedDoesNotApplyAfterAKill) {
  failing_syncs = 1;
  const Status status = client->attempt("Step");
  expect_refusal(status, Code::unavailable, "could not be stored");
  EXPECT_THAT(status.message, testing::Not(HasSubstr("may apply")));
  crash();
  EXPECT_EQ(client->world().tick(), 30);
}

TEST_F(Disk, ARefusalSaysSoIfItsChangeCouldNotBeTakenBack) {
  fails_writes_after_sync = true;
  failing_syncs = 1;
  expect_refusal(client->attempt("Step"), Code::unavailable, "may apply if the server restarts");
  EXPECT_EQ(client->world().tick(), 30);
  kill();
  fails_writes = false;
  restart();
  EXPECT_EQ(client->world().tick(), 31);
}

TEST_F(Disk, AnotherConnectionsLockPausesNoClockAndLosesNoChange) {
  create("paused", discs);
  client->call<v1::RunResponse>();
  sqlite3* other = nullptr;
  sqlite3_open(folder.path(file()).c_str(), &other);
  sqlite3_busy_timeout(other, 60'000);
  ASSERT_EQ(sqlite3_exec(other, "BEGIN IMMEDIATE", nullptr, nullptr, nullptr), SQLITE_OK);

  auto patient = std::async([&] { return client->status_of("Step", about("paused")); });
  EXPECT_TRUE(comes_true([&] { return call<v1::GetWorldResponse>("paused").tick() == 1; }));
  expect_refusal(attempt_within(*client, 300ms, "Step", about("paused")), Code::deadline_exceeded,
                 "may yet apply");
  EXPECT_TRUE(comes_true([&] { return !is_ready(); }));
  expect_refusal(client->attempt("Pause"), Code::unavailable, "another process has locked");

  const Tick locked_at = client->world().tick();
  EXPECT_TRUE(comes_true([&] { return client->world().tick() > locked_at + 5; }));
  sqlite3_close(other);
  EXPECT_EQ(patient.get().message, "");
  EXPECT_TRUE(comes_true([&] { return is_ready(); }));
  EXPECT_TRUE(client->world().running());

  const Tick paused_at = client->call<v1::PauseResponse>().tick();
  EXPECT_EQ(client->service.stats().store_failures, 0U);
  crash();
  EXPECT_EQ(client->world().hash(), plain_hash(discs, paused_at));
  EXPECT_EQ(call<v1::GetWorldResponse>("paused").tick(), 2);
}

}  // namespace
}  // namespace foretick::server

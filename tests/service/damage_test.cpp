// Files that change while the server is down.

#include "service/stored_world.hpp"
#include "store/backup.hpp"

namespace foretick::server {
namespace {

class DamagedFiles : public StoredService {
 protected:
  static constexpr std::size_t page_bytes = 4096;

  void SetUp() override {
    restart();
    create("v", discs);
    call<v1::StepResponse>("v");
    create("w", crowd(100), R"("window": {"past_ms": 0, "future_ms": 0})");
    client->step(1);
  }

  void flip(const std::string& name, std::size_t byte, std::size_t bit = 0) {
    std::string bytes = folder.read(name);
    bytes.at(byte) = static_cast<char>(bytes.at(byte) ^ (1 << bit));
    folder.write(name, bytes);
  }

  /// Goes on in a new folder with these files.
  void replace_files(const std::string& database, const std::string& manifest) {
    client.reset();
    std::filesystem::remove_all(folder.path(data));
    std::filesystem::create_directory(folder.path(data));
    folder.write(file(), database);
    folder.write(file("-manifest"), manifest);
  }

  void expect_right_or_reported(const v1::WorldSummary& world) {
    if (world.failure().empty()) {
      ASSERT_THAT(world.world(), testing::AnyOf("v", "w"));
      EXPECT_EQ(call<v1::GetWorldResponse>(world.world()).hash(), hashes.at(world.world()));
    } else {
      expect_refusal(client->status_of("Step", about(world.world())), Code::data_loss,
                     "left as found");
    }
  }

  const std::map<std::string, std::string> hashes{{"v", plain_hash(discs, 1)},
                                                  {"w", plain_hash(crowd(100), 1)}};
};

TEST_F(DamagedFiles, AFlippedBitInTheWalIsReportedForTheWorldThatLostStepsAlone) {
  const std::size_t sound_bytes = folder.read(file("-wal")).size();
  for (int step = 0; step < 60; ++step) {
    client->step(1);
  }
  kill();
  flip(file("-wal"), sound_bytes + 100);
  const std::string found = folder.read(file("-wal"));

  for (int start = 0; start < 2; ++start) {
    restart();
    expect_refusal(client->attempt("GetWorld"), Code::data_loss,
                   "61 changes were acknowledged, and the database has only the first 1;");
    EXPECT_EQ(call<v1::StepResponse>("v").tick(), 2 + start);
  }
  EXPECT_TRUE(folder.read(data + "/damaged-1/worlds.sqlite-wal") == found);
  EXPECT_FALSE(std::filesystem::exists(folder.path(data + "/damaged-2")));

  client.reset();
  std::filesystem::remove(folder.path(file("-manifest")));
  restart();
  EXPECT_EQ(client->world().hash(), hashes.at("w"));
}

TEST_F(DamagedFiles, TheLossOfTheLastCommitIsReportedEvenByABackup) {
  kill();
  flip(file("-wal"), folder.read(file("-wal")).size() - 1);
  back_up(folder.path(data), folder.path("backup"));
  for (const std::string& each : {std::string(data), std::string("backup")}) {
    data = each;
    restart();
    expect_refusal(client->attempt("GetWorld"), Code::data_loss, "were acknowledged");
  }
}

TEST_F(DamagedFiles, ALostWalNeitherHidesANewWorldNorRevivesADeletedOne) {
  restart();
  client->call<v1::DeleteWorldResponse>();
  create("u", discs);
  kill();
  std::filesystem::remove(folder.path(file("-wal")));

  restart();
  expect_refusal(client->status_of("Step", about("u")), Code::data_loss, "missing");
  EXPECT_EQ(client->attempt("GetWorld").code, Code::not_found);
  EXPECT_EQ(client->create(discs).tick(), 0);
  call<v1::DeleteWorldResponse>("u");
  restart();
  EXPECT_EQ(worlds().size(), 2U);
}

TEST_F(DamagedFiles, AnEmptyOrMissingDatabaseIsRefusedAndItsWalKept) {
  kill();
  const std::string database = folder.read(file());
  const std::string wal = folder.read(file("-wal"));
  std::filesystem::remove(folder.path(file("-manifest")));  // Release 0.1 has none.

  folder.write(file(), "");
  EXPECT_THAT(refusal_of(folder.path(data)), HasSubstr("worlds.sqlite: has been cut short"));
  std::filesystem::remove(folder.path(file()));
  EXPECT_THAT(refusal_of(folder.path(data)), HasSubstr("worlds.sqlite: is missing"));
  EXPECT_TRUE(folder.read(file("-wal")) == wal);

  folder.write(file(), database);
  restart();
  EXPECT_EQ(client->world().hash(), hashes.at("w"));
  client.reset();
  std::filesystem::remove(folder.path(file()));
  EXPECT_THAT(refusal_of(folder.path(data)), HasSubstr("worlds.sqlite: is missing"));
}

TEST_F(DamagedFiles, NoFlippedBitInTheListOfWorldsMakesOneVanish) {
  client.reset();
  const std::string database = folder.read(file());
  const std::string manifest = folder.read(file("-manifest"));
  ASSERT_EQ(run_sql("SELECT rootpage FROM sqlite_master WHERE name = 'worlds'"), "2");

  // The page's header and its two pointers, and then its two rows.
  int reports = 0;
  for (std::size_t index = 0; index < 26; ++index) {
    for (const bool has_manifest : {false, true}) {
      SCOPED_TRACE(testing::Message() << index << (has_manifest ? " with" : " without"));
      replace_files(database, has_manifest ? manifest : "");
      flip(file(), index < 12 ? page_bytes + index : 2 * page_bytes - 26 + index, index % 3);
      try {
        restart();
      } catch (const Error& error) {
        EXPECT_FALSE(has_manifest) << error.what();
        continue;
      }
      EXPECT_GE(worlds().size(), 2U);
      for (const v1::WorldSummary& world : worlds()) {
        expect_right_or_reported(world);
        reports += world.failure().empty() ? 0 : 1;
      }
    }
  }
  EXPECT_GT(reports, 20);
}

TEST_F(DamagedFiles, AWorldOnAZeroedPageCanBeDeletedAndMadeAgain) {
  kill();
  const std::size_t pages = std::stoul(run_sql("PRAGMA page_count"));
  const std::string database = folder.read(file());
  const std::string manifest = folder.read(file("-manifest"));

  int deletions = 0;
  for (std::size_t page = 1; page < pages; ++page) {
    SCOPED_TRACE(page);
    replace_files(std::string(database).replace(page * page_bytes, page_bytes, page_bytes, '\0'),
                  manifest);
    restart();
    ASSERT_EQ(worlds().size(), 2U);
    for (const v1::WorldSummary& world : worlds()) {
      expect_right_or_reported(world);
      if (!world.failure().empty()) {
        call<v1::DeleteWorldResponse>(world.world());
        create(world.world(), discs, R"("tick": 1)");
        ++deletions;
      }
    }
    create("u", discs, R"("tick": 2)");
    call<v1::StepResponse>("v");
    client->step(1);

    crash();
    EXPECT_THAT(worlds(), testing::Each(testing::Property(&v1::WorldSummary::tick, 2)));
    EXPECT_EQ(worlds().size(), 3U);
  }
  EXPECT_GT(deletions, 4);
}

TEST_F(DamagedFiles, AZeroedPageKeepsNoSoundWorldOutOfABackup) {
  kill();
  const std::size_t pages = std::stoul(run_sql("PRAGMA page_count"));
  const std::string database = folder.read(file());
  const std::string manifest = folder.read(file("-manifest"));
  const std::string original = data;
  const auto sound_worlds = [&] {
    restart();
    std::ranges::for_each(worlds(), [&](const auto& world) { expect_right_or_reported(world); });
    return std::ranges::count(worlds(), "", &v1::WorldSummary::failure);
  };

  int lone_survivors = 0;
  for (std::size_t page = 1; page < pages; ++page) {
    SCOPED_TRACE(page);
    data = original;
    replace_files(std::string(database).replace(page * page_bytes, page_bytes, page_bytes, '\0'),
                  manifest);
    const auto count = sound_worlds();
    data = "backup-" + std::to_string(page);
    back_up(folder.path(original), folder.path(data));
    EXPECT_EQ(sound_worlds(), count);
    lone_survivors += count == 1 ? 1 : 0;
  }
  EXPECT_GT(lone_survivors, 0);
}

TEST_F(DamagedFiles, ADamagedManifestLosesNothing) {
  kill();
  flip(file("-manifest"), 30);
  restart();
  for (const auto& [world, hash] : hashes) {
    EXPECT_EQ(call<v1::GetWorldResponse>(world).hash(), hash);
  }
}

TEST_F(DamagedFiles, AReadOnlyDatabaseIsRefused) {
  client.reset();
  // Permissions do not bind root. SQLite does not write to a file whose write version is later.
  constexpr std::size_t write_version = 18;
  flip(file(), write_version, 2);
  EXPECT_THAT(refusal_of(folder.path(data)), testing::ContainsRegex("worlds.sqlite: .*read-?only"));
}

}  // namespace
}  // namespace foretick::server

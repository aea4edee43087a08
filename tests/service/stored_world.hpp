#pragma once

// A service with a data folder, and ways to end it and to tamper with its files.

#include <sqlite3.h>

#include "scratch_folder.hpp"
#include "service/client.hpp"

namespace foretick::server {

/// Polls for up to a minute, which only a fault takes.
inline bool comes_true(const std::function<bool()>& holds) {
  for (int tries = 0; tries < 12'000 && !holds(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return holds();
}

inline Status attempt_within(Client& client, std::chrono::milliseconds time,
                             const std::string& method, const std::string& json) {
  ScriptedExchange exchange;
  exchange.add(json);
  exchange.interrupt = [deadline = std::chrono::steady_clock::now() + time] {
    return std::chrono::steady_clock::now() < deadline ? Code::ok : Code::deadline_exceeded;
  };
  return client.run(method, exchange);
}

class StoredService : public testing::Test {
 protected:
  /// Stops the server cleanly, and starts another.
  void restart() {
    client.reset();
    options.data = folder.path(data);
    client.emplace(options);
  }

  /// Ends the server, and goes on in a copy of its files as they were before that.
  void kill() {
    const std::string copy = "copy-" + std::to_string(++copies_);
    std::filesystem::create_directory(folder.path(copy));
    // The manifest is written last, so it is read first.
    for (const char* name : {"/worlds.sqlite-manifest", "/worlds.sqlite-wal", "/worlds.sqlite"}) {
      if (std::filesystem::exists(folder.path(data + name))) {
        std::filesystem::copy(folder.path(data + name), folder.path(copy + name));
      }
    }
    data = copy;
    client.reset();
  }

  /// Starts again after a kill, with `sql` run on the database.
  void crash(const std::string& sql = "") {
    kill();
    run_sql(sql);
    restart();
  }

  /// Gives the last value that it selects.
  std::string run_sql(const std::string& sql) {
    std::string value;
    const auto take = [](void* out, int /*count*/, char** values, char** /*names*/) {
      *static_cast<std::string*>(out) = values[0];
      return 0;
    };
    sqlite3* database = nullptr;
    sqlite3_open(folder.path(file()).c_str(), &database);
    EXPECT_EQ(sqlite3_exec(database, sql.c_str(), take, &value, nullptr), SQLITE_OK);
    sqlite3_close(database);
    return value;
  }

  /// Within `folder`.
  [[nodiscard]] std::string file(const std::string& ending = "") const {
    return data + "/worlds.sqlite" + ending;
  }

  static std::string refusal_of(const std::string& path) {
    try {
      const WorldService service({.data = path});
    } catch (const Error& error) {
      return error.what();
    }
    return "(started)";
  }

  /// About another world than "w".
  template <class Reply>
  Reply call(const std::string& world, const std::string& fields = "") {
    return client->ask<Reply>(
        [&](Message& request) { io::read_json(about(world, fields), request); });
  }

  static std::string about(const std::string& world, const std::string& fields = "") {
    return R"({"world": ")" + world + R"(", )" + fields + "}";
  }

  void create(const std::string& world, const std::string& scene, const std::string& more = "") {
    call<v1::CreateWorldResponse>(world, R"("scene": )" + scene + "," + more);
  }

  /// It waits for them all to load.
  std::vector<v1::WorldSummary> worlds() {
    const auto listed = client->ask<v1::ListWorldsResponse>([](Message& /*request*/) {});
    return {listed.worlds().begin(), listed.worlds().end()};
  }

  test::ScratchFolder folder;
  std::string data = "data";
  ServiceOptions options;
  std::optional<Client> client;

 private:
  int copies_ = 0;
};

}  // namespace foretick::server

// Making whole database files: new ones, backups, and sound ones out of damaged ones.

#include <SQLiteCpp/Backup.h>

#include "store/files.hpp"
#include "store/sqlite.hpp"

namespace foretick::server {
namespace {

namespace fs = std::filesystem;

// `last_record` is apart from the checkpoint, since SQLite rewrites the whole of a changed row.
constexpr const char* schema = R"(
  CREATE TABLE worlds (
    world INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, last_record INTEGER NOT NULL);
  CREATE TABLE checkpoints (
    world INTEGER PRIMARY KEY, last_record INTEGER NOT NULL,
    revision INTEGER NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL);
  CREATE TABLE records (
    world INTEGER NOT NULL, number INTEGER NOT NULL,
    revision INTEGER NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (world, number)) WITHOUT ROWID;
)";

constexpr int making = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;

/// An empty database with no care for crashes, since it is of no use until it is finished.
SQLite::Database draft_database(const fs::path& file, int page_bytes = 4096) {
  SQLite::Database sql(file.c_str(), making);
  sql.exec(fmt::format(
      "PRAGMA page_size = {}; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; {} {};"
      "PRAGMA application_id = {}; PRAGMA user_version = {};",
      page_bytes, schema, memory_limits_table, application_id, data_format_version));
  return sql;
}

/// Page by page, so damage is neither noticed nor lost.
void overwrite(SQLite::Database& target, SQLite::Database& source) {
  if (SQLite::Backup(target, source).executeStep() != SQLITE_DONE) {
    throw StoreError(Fault::locked, "database is locked");
  }
}

/// From the attached database `old`.
void salvage_world(SQLite::Database& sql, WorldKey world, const WorldRow& row) {
  const auto run = [&](const char* query, const auto&... values) {
    SQLite::Statement statement(sql, query);
    SQLite::bind(statement, world, values...);
    return statement.exec() > 0;
  };
  run("INSERT INTO main.worlds VALUES (?1, ?2, ?3)", row.name, row.last_record);
  up_to_damage([&] {
    run("UPDATE main.worlds SET last_record = found.last_record FROM old.worlds AS found "
        "WHERE found.world = ?1 AND worlds.world = ?1 AND found.last_record < worlds.last_record");
  });
  up_to_damage([&] {
    run("INSERT INTO main.checkpoints SELECT * FROM old.checkpoints WHERE world = ?1");
    while (
        run("INSERT INTO main.records SELECT * FROM old.records WHERE world = ?1 AND number = "
            "1 + coalesce((SELECT max(number) FROM main.records WHERE world = ?1), "
            "(SELECT last_record FROM main.checkpoints WHERE world = ?1))")) {
    }
  });
}

}  // namespace

void create_database(const fs::path& file) {
  make_whole_file(file, [](const fs::path& draft) {
    failing_as(ErrorCode::io_failure, "cannot be made", [&] { draft_database(draft); });
  });
}

void copy_database(const fs::path& file, const fs::path& copy) {
  make_whole_file(copy, [&](const fs::path& draft) {
    failing_as(ErrorCode::io_failure, "cannot be copied", [&] {
      constexpr int patience_ms = 10'000;
      SQLite::Database sql(file.c_str(), SQLite::OPEN_READONLY, patience_ms);
      check_format(sql);

      // Either way it is one read. A backup in several steps would start again at each write.
      const std::string damage = up_to_damage([&] {
        SQLite::Statement vacuum(sql, "VACUUM INTO ?");
        vacuum.bind(1, fs::absolute(draft).string());
        vacuum.exec();
      });
      if (!damage.empty()) {
        fs::remove(draft);
        SQLite::Database target(draft.c_str(), making);
        overwrite(target, sql);
      }
    });
  });
}

void Database::rebuild(const std::map<WorldKey, WorldRow>& worlds, const fs::path& aside) {
  const fs::path draft = aside.string() + ".new";
  writing([&] {
    {
      SQLite::Database copy(aside.c_str(), making);
      overwrite(copy, *sql_);
    }
    SQLite::Database sound = draft_database(draft, sql_->execAndGet("PRAGMA page_size").getInt());
    SQLite::Statement attach(sound, "ATTACH ? AS old");
    attach.bind(1, fs::absolute(aside).string());
    attach.exec();

    for (const auto& [world, row] : worlds) {
      salvage_world(sound, world, row);
    }
    sound.tryExec("INSERT INTO main.memory_limits SELECT * FROM old.memory_limits");
    overwrite(*sql_, sound);
  });
  std::error_code ignored;
  fs::remove(draft, ignored);
}

}  // namespace foretick::server

#include "store/database.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <zlib.h>

#include "foretick/error.hpp"

namespace foretick::server {
namespace {

constexpr int application_id = 0x46544B44;  // "FTKD"
constexpr int data_format_version = 1;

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

[[noreturn]] void report_damage(const std::string& reason) {
  throw Error(ErrorCode::damaged_data, "", reason);
}

void check_or_create_schema(SQLite::Database& sql) {
  const auto number = [&](const char* query) { return sql.execAndGet(query).getInt(); };
  if (number("SELECT count(*) FROM sqlite_master") == 0) {
    SQLite::Transaction transaction(sql);
    sql.exec(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {};", schema,
                         application_id, data_format_version));
    transaction.commit();
  }
  if (number("PRAGMA application_id") != application_id) {
    report_damage("is another program's database");
  }
  if (const int version = number("PRAGMA user_version"); version > data_format_version) {
    report_damage(fmt::format(
        "is from a later release: it has format version {}, and this release reads up to {}",
        version, data_format_version));
  }
}

// From a row whose columns start with revision, checksum and data.
Entry checked_entry(SQLite::Statement& row, const std::string& what) {
  Entry entry{row.getColumn(2).getString(), row.getColumn(0).getUInt()};
  if (checksum_of(entry.data) != row.getColumn(1).getUInt()) {
    report_damage(what + " does not match its checksum");
  }
  return entry;
}

StoredLog read_log(const SQLite::Database& sql, WorldKey world) {
  SQLite::Statement head(sql,
                         "SELECT revision, checksum, data, checkpoints.last_record, "
                         "worlds.last_record FROM checkpoints JOIN worlds USING (world) "
                         "WHERE world = ?");
  head.bind(1, world);
  if (!head.executeStep()) {
    report_damage("the checkpoint is missing");
  }
  StoredLog log{checked_entry(head, "the checkpoint"), {}, head.getColumn(3).getInt64()};

  SQLite::Statement rows(
      sql, "SELECT revision, checksum, data, number FROM records WHERE world = ? ORDER BY number");
  rows.bind(1, world);
  while (log.last_record < head.getColumn(4).getInt64()) {
    const std::string what = fmt::format("record {}", ++log.last_record);
    if (!rows.executeStep() || rows.getColumn(3).getInt64() != log.last_record) {
      report_damage(what + " is missing");
    }
    log.records.push_back(checked_entry(rows, what));
  }
  return log;
}

/// Carries out one world's write. Each call says whether it was made.
class Writer {
 public:
  Writer(SQLite::Database& sql, WorldKey world) : sql_(sql), world_(world) {}

  bool operator()(const AddWorld& add) {
    run("INSERT INTO worlds VALUES (?1, ?2, 0)", add.name);
    return run("INSERT INTO checkpoints VALUES (?1, 0, ?2, ?3, ?4)", add.checkpoint);
  }

  bool operator()(const AddRecord& add) {
    return run("UPDATE worlds SET last_record = ?2 WHERE world = ?1 AND last_record = ?2 - 1",
               add.number) &&
           run("INSERT INTO records VALUES (?1, ?2, ?3, ?4, ?5)", add.number, add.record);
  }

  // One that comes after a newer one, or after its world has gone, is not needed.
  bool operator()(const ReplaceCheckpoint& replace) {
    run("UPDATE checkpoints SET last_record = ?2, revision = ?3, checksum = ?4, data = ?5 "
        "WHERE world = ?1 AND last_record <= ?2",
        replace.last_record, replace.checkpoint);
    run("DELETE FROM records WHERE world = ?1 AND number <= ?2", replace.last_record);
    return true;
  }

  bool operator()(const RemoveWorld& /*remove*/) {
    run("DELETE FROM records WHERE world = ?1");
    run("DELETE FROM checkpoints WHERE world = ?1");
    run("DELETE FROM worlds WHERE world = ?1");
    return true;
  }

 private:
  /// The world is the first parameter. True if a row changed.
  bool run(const char* query, const auto&... values) {
    SQLite::Statement statement(sql_, query);
    int parameter = 1;
    bind(statement, parameter, world_);
    (bind(statement, parameter, values), ...);
    return statement.exec() > 0;
  }

  static void bind(SQLite::Statement& statement, int& parameter, const auto& value) {
    statement.bind(parameter++, value);
  }

  static void bind(SQLite::Statement& statement, int& parameter, const Entry& entry) {
    statement.bind(parameter++, entry.revision);
    statement.bind(parameter++, checksum_of(entry.data));
    statement.bindNoCopy(parameter++, entry.data.data(), static_cast<int>(entry.data.size()));
  }

  SQLite::Database& sql_;
  WorldKey world_;
};

/// Runs `work`, and throws SQLite's failure as an `Error`.
auto failing_as(ErrorCode code, const char* context, const auto& work) {
  try {
    return work();
  } catch (const SQLite::Exception& error) {
    throw Error(code, "", fmt::format("{}: {}", context, error.what()));
  }
}

}  // namespace

std::uint32_t checksum_of(std::string_view data) {
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(data.data()), data.size()));
}

Database::Database(const std::filesystem::path& file) {
  failing_as(ErrorCode::io_failure, "cannot be opened", [&] {
    sql_ = std::make_unique<SQLite::Database>(file.c_str(),
                                              SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    check_or_create_schema(*sql_);
    sql_->exec(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "PRAGMA journal_size_limit = 16777216;");
  });
}

Database::~Database() = default;

std::vector<StoredName> Database::names() const {
  return failing_as(ErrorCode::damaged_data, "its list of worlds cannot be read", [&] {
    std::vector<StoredName> names;
    SQLite::Statement rows(*sql_, "SELECT world, name FROM worlds NOT INDEXED");
    while (rows.executeStep()) {
      names.push_back({rows.getColumn(0).getInt64(), rows.getColumn(1).getString()});
    }
    return names;
  });
}

StoredLog Database::read(WorldKey world) const {
  return failing_as(ErrorCode::damaged_data, "SQLite cannot read it",
                    [&] { return read_log(*sql_, world); });
}

std::vector<bool> Database::commit(std::span<const Write* const> writes) {
  return failing_as(ErrorCode::io_failure, "the change could not be stored", [&] {
    std::vector<bool> made;
    SQLite::Transaction transaction(*sql_);
    for (const Write* write : writes) {
      made.push_back(std::visit(Writer(*sql_, write->world), write->change));
    }
    transaction.commit();
    return made;
  });
}

}  // namespace foretick::server

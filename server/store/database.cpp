// Opening the database, and reading from it.

#include "store/sqlite.hpp"

namespace foretick::server {
namespace {

[[noreturn]] void report_damage(const std::string& reason) {
  throw Error(ErrorCode::damaged_data, "", reason);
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
  const std::int64_t last = head.getColumn(4).getInt64();

  // One by one, since a scan would stray onto pages that hold only other worlds' records.
  SQLite::Statement row(
      sql, "SELECT revision, checksum, data FROM records WHERE world = ? AND number = ?");
  const auto find_record = [&](std::int64_t number) {
    row.tryReset();
    SQLite::bind(row, world, number);
    return row.executeStep();
  };
  const std::int64_t checkpointed = log.last_record;
  while (log.last_record < last) {
    const std::string what = fmt::format("record {}", ++log.last_record);
    if (!find_record(log.last_record)) {
      report_damage(what + " is missing");
    }
    log.records.push_back(checked_entry(row, what));
  }

  up_to_damage([&] {
    if (checkpointed > last || find_record(checkpointed) || find_record(last + 1)) {
      report_damage("its records are not those that are counted");
    }
  });
  return log;
}

}  // namespace

void check_format(SQLite::Database& sql) {
  const auto number = [&](const char* query) { return sql.execAndGet(query).getInt(); };
  if (number("PRAGMA application_id") != application_id) {
    report_damage("is another program's database");
  }
  if (const int version = number("PRAGMA user_version"); version > data_format_version) {
    report_damage(fmt::format(
        "is from a later release: it has format version {}, and this release reads up to {}",
        version, data_format_version));
  }
}

Database::Database(const std::filesystem::path& file) {
  failing_as(ErrorCode::io_failure, "cannot be opened", [&] {
    constexpr int patience_ms = 2000;
    sql_ = std::make_unique<SQLite::Database>(file.c_str(), SQLite::OPEN_READWRITE, patience_ms);
    sqlite3_db_config(sql_->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    check_format(*sql_);

    // To wipe what is deleted would take as much free room as it had filled.
    sql_->exec(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST;"
        "PRAGMA journal_size_limit = 16777216; PRAGMA busy_timeout = 20");
    int chunk_bytes = 1 << 16;
    sqlite3_file_control(sql_->getHandle(), "main", SQLITE_FCNTL_CHUNK_SIZE, &chunk_bytes);
  });
}

Database::~Database() = default;

Catalog Database::catalog() const {
  return failing_as(ErrorCode::damaged_data, "its list of worlds cannot be read", [&] {
    Catalog catalog;
    catalog.failure = up_to_damage([&] {
      SQLite::Statement rows(*sql_, "SELECT world, name, last_record FROM worlds NOT INDEXED");
      while (rows.executeStep()) {
        catalog.worlds[rows.getColumn(0).getInt64()] = {rows.getColumn(1).getString(),
                                                        rows.getColumn(2).getInt64()};
      }
    });
    up_to_damage([&] {
      SQLite::Statement rows(*sql_, "SELECT world FROM checkpoints");
      while (rows.executeStep()) {
        catalog.worlds.try_emplace(rows.getColumn(0).getInt64());
      }
    });
    return catalog;
  });
}

std::optional<MemoryLimits> Database::memory_limits() const {
  try {
    SQLite::Statement row(*sql_, "SELECT all_mib, each_mib FROM memory_limits");
    row.executeStep();
    return MemoryLimits{row.getColumn(0).getInt64(), row.getColumn(1).getInt64()};
  } catch (const SQLite::Exception&) {
    return std::nullopt;
  }
}

StoredLog Database::read(WorldKey world) const {
  return failing_as(ErrorCode::damaged_data, "SQLite cannot read it",
                    [&] { return read_log(*sql_, world); });
}

}  // namespace foretick::server

// Writing to the database.

#include "store/sqlite.hpp"

namespace foretick::server {
namespace {

/// Carries out one world's write. Each call says whether it was made.
class Writer {
 public:
  Writer(SQLite::Database& sql, WorldKey world) : sql_(sql), world_(world) {}

  bool operator()(const AddWorld& add) {
    run("INSERT INTO worlds VALUES (?1, ?2, 0)", add.name);
    return run("INSERT INTO checkpoints VALUES (?1, 0, ?2, ?3, ?4)", add.checkpoint);
  }

  bool operator()(const AddRecord& add) {
    if (!run("UPDATE worlds SET last_record = ?2 WHERE world = ?1 AND last_record = ?2 - 1",
             add.number)) {
      return false;
    }
    return add.checkpoint
               ? replace_checkpoint(add.number, *add.checkpoint)
               : run("INSERT INTO records VALUES (?1, ?2, ?3, ?4, ?5)", add.number, add.record);
  }

  bool operator()(const ReplaceCheckpoint& replace) {
    return replace_checkpoint(replace.last_record, replace.checkpoint);
  }

  bool operator()(const RemoveWorld& /*remove*/) {
    run("DELETE FROM records WHERE world = ?1");
    run("DELETE FROM checkpoints WHERE world = ?1");
    run("DELETE FROM worlds WHERE world = ?1");
    return true;
  }

  bool operator()(const MemoryLimits& limits) {
    sql_.exec(
        fmt::format("{}; DELETE FROM memory_limits; INSERT INTO memory_limits VALUES ({}, {})",
                    memory_limits_table, limits.all_mib, limits.each_mib));
    return true;
  }

 private:
  // One that comes after a newer one, or after its world has gone, is not needed.
  bool replace_checkpoint(std::int64_t last_record, const Entry& checkpoint) {
    run("REPLACE INTO checkpoints SELECT world, ?2, ?3, ?4, ?5 FROM worlds WHERE world = ?1 "
        "AND NOT EXISTS (SELECT 1 FROM checkpoints WHERE world = ?1 AND last_record > ?2)",
        last_record, checkpoint);
    run("DELETE FROM records WHERE world = ?1 AND number <= ?2", last_record);
    return true;
  }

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

/// Grows the main file for the pages that are about to be committed. So the WAL can always be
/// folded into it, and on a full disk the room of a deleted world can be used again.
void reserve_pages(SQLite::Database& sql) {
  sqlite3_int64 bytes = sql.execAndGet("PRAGMA page_count").getInt64();
  bytes *= sql.execAndGet("PRAGMA page_size").getInt64();
  if (sqlite3_file_control(sql.getHandle(), "main", SQLITE_FCNTL_SIZE_HINT, &bytes) != SQLITE_OK) {
    throw StoreError(Fault::unwritten, "the database cannot grow; the disk may be full");
  }
}

void in_transaction(SQLite::Database& sql, const auto& work) {
  writing([&] {
    SQLite::Transaction transaction(sql, SQLite::TransactionBehavior::IMMEDIATE);
    work();
    transaction.commit();
  });
  sqlite3_db_config(sql.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
}

}  // namespace

Fault fault_of(const SQLite::Exception& error) {
  switch (error.getErrorCode() & 0xFF) {
    case SQLITE_BUSY:
      return Fault::locked;
    case SQLITE_READONLY:
      return Fault::read_only;
    case SQLITE_FULL:
    case SQLITE_TOOBIG:
      return Fault::unwritten;
    case SQLITE_CORRUPT:
    case SQLITE_CONSTRAINT:  // No write of ours breaks one, but a stray row or index entry can.
      return Fault::damaged;
    default:
      return error.getExtendedErrorCode() == SQLITE_IOERR_WRITE ? Fault::unwritten
                                                                : Fault::unsynced;
  }
}

std::vector<bool> Database::commit(std::span<const Write* const> writes) {
  std::vector<bool> made;
  in_transaction(*sql_, [&] {
    for (const Write* write : writes) {
      made.push_back(std::visit(Writer(*sql_, write->world), write->change));
    }
    reserve_pages(*sql_);
  });
  return made;
}

void Database::probe() {
  in_transaction(*sql_,
                 [&] { sql_->exec(fmt::format("PRAGMA application_id = {}", application_id)); });
}

bool Database::fold_wal() {
  return sqlite3_wal_checkpoint_v2(sql_->getHandle(), "main", SQLITE_CHECKPOINT_RESTART, nullptr,
                                   nullptr) == SQLITE_OK;
}

}  // namespace foretick::server

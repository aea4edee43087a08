#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>

#include "foretick/error.hpp"
#include "store/writes.hpp"

namespace SQLite {
class Database;
}

namespace foretick::server {

/// Why a commit failed.
enum class Fault {
  locked,     ///< Another process is writing.
  read_only,  ///< The file is.
  unwritten,  ///< The disk did not take all of it, as when it is full.
  unsynced,   ///< It may all be in the file, and would then count after a crash.
  damaged,    ///< A page that it needs makes no sense.
};

class StoreError : public Error {
 public:
  StoreError(Fault fault, const std::string& reason)
      : Error(ErrorCode::io_failure, "", reason), fault_(fault) {}

  [[nodiscard]] Fault fault() const noexcept { return fault_; }

 private:
  Fault fault_;
};

/// A world's row in the list of worlds.
struct WorldRow {
  std::string name{};
  std::int64_t last_record = 0;
};

struct Catalog {
  /// Each world that has a row or a checkpoint, as far as they can be read.
  std::map<WorldKey, std::optional<WorldRow>> worlds{};
  std::string failure{};  ///< Why not all rows could be.
};

/// The SQLite file of a data folder. One thread at a time may use it.
class Database {
 public:
  /// Writes nothing, and a file that is never written to is closed as it was found.
  /// Throws `Error` if it is not ours, or from a later release.
  explicit Database(const std::filesystem::path& file);
  ~Database();

  [[nodiscard]] Catalog catalog() const;
  [[nodiscard]] std::optional<MemoryLimits> memory_limits() const;

  /// Throws Error{damaged_data} if any part is missing or altered.
  [[nodiscard]] StoredLog read(WorldKey world) const;

  /// Makes the writes durable, in one transaction, or throws `StoreError`. The result is false for
  /// a record that does not follow its world's last, which is left out.
  std::vector<bool> commit(std::span<const Write* const> writes);

  /// Commits a write that changes nothing, over whatever a failed commit has left in the WAL.
  /// Throws `StoreError`.
  void probe();

  /// Moves the WAL into the main file, so that its room is used again. False if it could not.
  bool fold_wal();

  /// Keeps a copy of the file in `aside`, and then replaces its content, in one transaction, by
  /// what can be read of `worlds`. Their rows are for those that have none. Throws `StoreError`.
  void rebuild(const std::map<WorldKey, WorldRow>& worlds, const std::filesystem::path& aside);

 private:
  std::unique_ptr<SQLite::Database> sql_;
};

/// The file appears whole or not at all, so one that is empty has been damaged. Throws `Error`.
void create_database(const std::filesystem::path& file);

/// Copies one moment of a database, however busy its server is. Throws `Error`.
void copy_database(const std::filesystem::path& file, const std::filesystem::path& copy);

}  // namespace foretick::server

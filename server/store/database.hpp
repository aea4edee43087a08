#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace SQLite {
class Database;
}

namespace foretick::server {

/// Tells a stored world from an earlier one of the same name.
using WorldKey = std::int64_t;

/// A checkpoint or a record, and the revision of the simulation that wrote it.
struct Entry {
  std::string data{};
  std::uint32_t revision = 0;
};

/// A world's checkpoint, and the records since.
struct StoredLog {
  Entry checkpoint{};
  std::vector<Entry> records{};
  std::int64_t last_record = 0;  ///< Records are numbered from 1, over the world's whole life.
};

struct StoredName {
  WorldKey key = 0;
  std::string name{};
};

struct AddWorld {
  std::string name{};
  Entry checkpoint{};
};

struct AddRecord {
  std::int64_t number = 0;
  Entry record{};
};

/// Stands for the records up to `last_record`, which go.
struct ReplaceCheckpoint {
  std::int64_t last_record = 0;
  Entry checkpoint{};
};

struct RemoveWorld {};

struct Write {
  WorldKey world = 0;
  std::variant<AddWorld, AddRecord, ReplaceCheckpoint, RemoveWorld> change{};
};

/// CRC-32.
[[nodiscard]] std::uint32_t checksum_of(std::string_view data);

/// The SQLite file of a data folder. One thread at a time may use it.
class Database {
 public:
  /// Makes the file if it is missing. Throws `Error` if it is not ours, or from a later release.
  explicit Database(const std::filesystem::path& file);
  ~Database();

  [[nodiscard]] std::vector<StoredName> names() const;

  /// Throws Error{damaged_data} if any part is missing or altered.
  [[nodiscard]] StoredLog read(WorldKey world) const;

  /// Makes the writes durable, in one transaction, or throws Error{io_failure} and makes none.
  /// The result is false for a record that does not follow its world's last, which is left out.
  std::vector<bool> commit(std::span<const Write* const> writes);

 private:
  std::unique_ptr<SQLite::Database> sql_;
};

}  // namespace foretick::server

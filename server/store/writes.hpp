#pragma once

// What a store holds, and the ways that it changes.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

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

struct StoredWorld {
  WorldKey key = 0;
  std::string name{};
  std::size_t memory_bytes = 0;  ///< As its last write said; 0 if that is not known.
  std::string damage{};          ///< What is already known to be wrong with it.
};

struct AddWorld {
  std::string name{};
  Entry checkpoint{};
  std::size_t memory_bytes = 0;
};

struct AddRecord {
  std::int64_t number = 0;
  Entry record{};
  std::size_t memory_bytes = 0;
  std::optional<Entry> checkpoint{};  ///< Stands for this record and all before it.
};

/// Stands for the records up to `last_record`, which go.
struct ReplaceCheckpoint {
  std::int64_t last_record = 0;
  Entry checkpoint{};
};

struct RemoveWorld {};

/// Limits under which a server has held all of the stored worlds. It is of no one world.
struct MemoryLimits {
  std::int64_t all_mib = 0;
  std::int64_t each_mib = 0;

  friend bool operator==(const MemoryLimits&, const MemoryLimits&) = default;
};

struct Write {
  WorldKey world = 0;
  std::variant<AddWorld, AddRecord, ReplaceCheckpoint, RemoveWorld, MemoryLimits> change{};
};

/// What the caller of a write that failed is told.
[[nodiscard]] std::string refusal_text(const std::string& reason, bool may_yet_apply);

/// CRC-32.
[[nodiscard]] std::uint32_t checksum_of(std::string_view data);

}  // namespace foretick::server

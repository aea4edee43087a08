#pragma once

#include <atomic>
#include <chrono>
#include <set>

#include "store/database.hpp"
#include "store/folder_lock.hpp"
#include "store/manifest.hpp"

namespace foretick::server {

/// A database and its manifest, kept in step, and mended where that can be done. Only one thread
/// may call `commit` and `keep_up`; the rest is safe from many.
class DataFolder {
 public:
  /// Throws an `Error` that names the folder or its file.
  explicit DataFolder(const std::filesystem::path& folder);
  ~DataFolder();

  // As they were when it opened.
  [[nodiscard]] const std::vector<StoredWorld>& found() const { return found_; }
  [[nodiscard]] const std::optional<MemoryLimits>& memory_limits() const { return memory_limits_; }
  [[nodiscard]] WorldKey last_key() const { return last_key_; }

  /// Throws Error{damaged_data} if any part is missing or altered.
  [[nodiscard]] StoredLog read(const StoredWorld& world) const;

  /// As `Database::commit`. An error says so if the writes may yet apply.
  std::vector<bool> commit(std::span<const Write* const> writes);

  /// From now on the world is gone, though its rows need a `RemoveWorld`. Throws Error{io_failure}.
  void mark_deleted(WorldKey world) { manifest_.mark_deleted(world); }

  /// Tries again what has failed. It is for about once a second.
  void keep_up();

  /// Why the disk takes no writes; empty if it does.
  [[nodiscard]] std::string trouble() const;

  /// Each one may have left out rows that could not be read.
  [[nodiscard]] std::uint64_t rebuilds() const { return rebuilds_; }

 private:
  void open();
  void keep_copy_of_damage();

  void prepare_for(const Write& write);
  std::vector<bool> commit_or_mend(std::span<const Write* const> writes);
  void note_made(const Write& write);
  bool rebuild();
  void probe();
  void set_trouble(const std::string& trouble);

  void purge(const std::string& name);
  void forget_purged();

  std::filesystem::path folder_;
  FolderLock lock_;
  Manifest manifest_;
  std::vector<StoredWorld> found_;
  std::optional<MemoryLimits> memory_limits_;
  WorldKey last_key_ = 0;

  mutable std::mutex database_mutex_;
  std::optional<Database> database_;
  bool is_in_doubt_ = false;      // The WAL may hold a commit that was refused.
  std::set<WorldKey> unpurged_;   // Deleted, but their rows are still there.
  std::vector<WorldKey> purged_;  // Still listed, in case the WAL loses their removal.
  std::chrono::steady_clock::time_point next_rebuild_;
  std::atomic<std::uint64_t> rebuilds_ = 0;

  mutable std::mutex trouble_mutex_;
  std::string trouble_;
};

}  // namespace foretick::server

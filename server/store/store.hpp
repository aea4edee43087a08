#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "store/database.hpp"
#include "store/folder_lock.hpp"

namespace foretick::server {

/// A data folder. Writes are made in the order that they come, by a thread of its own, and those
/// that wait together share one commit. Safe from many threads.
class Store {
 public:
  /// Gets null once a write is durable, or else an Error{io_failure}. It runs on the store's
  /// thread, so it must be quick.
  using Done = std::function<void(std::exception_ptr)>;

  /// Throws an `Error` that names the folder or its file.
  explicit Store(const std::filesystem::path& folder);

  /// Finishes the writes that wait.
  ~Store();

  /// The worlds that were there when it opened.
  [[nodiscard]] const std::vector<StoredName>& found() const { return found_; }
  [[nodiscard]] StoredLog read(WorldKey world) const;

  [[nodiscard]] WorldKey new_key() { return ++last_key_; }

  /// Once a record fails, so do those that were numbered after it.
  void write(Write write, Done done);
  void write_and_wait(Write write);

  [[nodiscard]] std::uint64_t commits() const { return commits_; }
  [[nodiscard]] std::uint64_t failures() const { return failures_; }

 private:
  struct Job {
    Write write;
    Done done;
  };

  std::vector<Job> next_group();
  void commit(std::span<const Job> group);

  FolderLock lock_;
  mutable std::mutex database_mutex_;
  Database database_;
  std::vector<StoredName> found_;
  std::atomic<WorldKey> last_key_ = 0;
  std::exception_ptr last_failure_;
  std::atomic<std::uint64_t> commits_ = 0;
  std::atomic<std::uint64_t> failures_ = 0;

  std::mutex queue_mutex_;
  std::condition_variable queued_;
  std::vector<Job> queue_;
  bool closing_ = false;
  std::thread writer_;
};

}  // namespace foretick::server

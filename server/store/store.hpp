#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <thread>

#include "store/data_folder.hpp"

namespace foretick::server {

/// Null once a write is durable, or else an Error{io_failure}.
using WriteOutcome = std::shared_future<std::exception_ptr>;

/// A data folder's queue. Writes are made in the order that they come, by a thread of its own, and
/// those that wait together share one commit. They also wait for as long as another process has
/// the database locked. Safe from many threads.
class Store {
 public:
  /// Told a write's outcome before anyone else, on the store's thread, so it must be quick.
  using Done = std::function<void(const std::exception_ptr&)>;

  /// Throws an `Error` that names the folder or its file.
  explicit Store(const std::filesystem::path& folder);

  /// Finishes the writes that wait.
  ~Store();

  [[nodiscard]] const DataFolder& folder() const { return folder_; }

  [[nodiscard]] WorldKey new_key() { return ++last_key_; }

  /// Once a record fails, so do those that were numbered after it.
  WriteOutcome write(Write write, Done done = {});

  /// Works on a full disk and a damaged page too. Throws Error{io_failure}.
  void remove(WorldKey world);

  /// Throws Error{io_failure} if writes have long been waiting for a lock, so that no more pile up.
  void check_unlocked() const;

  /// From now on a lock fails a write.
  void stop_waiting() { is_impatient_ = true; }

  /// Why writes are not being made; empty if they are.
  [[nodiscard]] std::string trouble() const;

  [[nodiscard]] std::uint64_t commits() const { return commits_; }
  [[nodiscard]] std::uint64_t failures() const { return failures_; }

 private:
  struct Job {
    Write write;
    Done done;
    std::promise<std::exception_ptr> outcome{};
  };

  void work();
  void commit(std::span<Job> group);
  std::vector<bool> commit_once_unlocked(std::span<const Job> group);

  DataFolder folder_;
  std::atomic<WorldKey> last_key_;
  std::exception_ptr last_failure_;
  std::atomic<std::uint64_t> commits_ = 0;
  std::atomic<std::uint64_t> failures_ = 0;
  std::atomic<bool> is_long_locked_ = false;
  std::atomic<bool> is_impatient_ = false;

  std::mutex queue_mutex_;
  std::condition_variable queued_;
  std::vector<Job> queue_;
  bool closing_ = false;
  std::thread writer_;
};

}  // namespace foretick::server

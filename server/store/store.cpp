#include "store/store.hpp"

#include <utility>

#include "output/log.hpp"

namespace foretick::server {
namespace {

constexpr std::chrono::seconds between_upkeeps(1);
constexpr std::chrono::seconds long_lock(2);
constexpr std::chrono::milliseconds between_lock_tries(10);

/// Past this, a deleted world's rows are left to go in their own time.
constexpr std::chrono::milliseconds longest_purge_wait(250);

constexpr const char* lock_text = "another process has locked worlds.sqlite";

}  // namespace

Store::Store(const std::filesystem::path& folder)
    : folder_(folder),
      last_key_(folder_.last_key()),
      last_failure_(std::make_exception_ptr(
          Error(ErrorCode::io_failure, "", "the change does not follow the last one stored"))),
      writer_([this] { work(); }) {}

Store::~Store() {
  stop_waiting();
  {
    const std::scoped_lock lock(queue_mutex_);
    closing_ = true;
  }
  queued_.notify_one();
  writer_.join();
}

WriteOutcome Store::write(Write write, Done done) {
  Job job{std::move(write), std::move(done)};
  WriteOutcome outcome = job.outcome.get_future();
  {
    const std::scoped_lock lock(queue_mutex_);
    queue_.push_back(std::move(job));
  }
  queued_.notify_one();
  return outcome;
}

void Store::remove(WorldKey world) {
  folder_.mark_deleted(world);
  write({world, RemoveWorld{}}).wait_for(longest_purge_wait);
}

void Store::check_unlocked() const {
  if (is_long_locked_) {
    throw Error(ErrorCode::io_failure, "", refusal_text(lock_text, false));
  }
}

std::string Store::trouble() const { return is_long_locked_ ? lock_text : folder_.trouble(); }

void Store::work() {
  using Clock = std::chrono::steady_clock;
  for (Clock::time_point upkeep = Clock::now() + between_upkeeps;;) {
    std::unique_lock lock(queue_mutex_);
    queued_.wait_until(lock, upkeep, [this] { return closing_ || !queue_.empty(); });
    if (closing_ && queue_.empty()) {
      return;
    }
    std::vector<Job> group = std::exchange(queue_, {});
    lock.unlock();

    if (!group.empty()) {
      commit(group);
    }
    if (Clock::now() >= upkeep) {
      folder_.keep_up();
      upkeep = Clock::now() + between_upkeeps;
    }
  }
}

void Store::commit(std::span<Job> group) {
  std::vector<bool> made(group.size(), false);
  try {
    made = commit_once_unlocked(group);
    ++commits_;
  } catch (const std::exception&) {
    if (group.size() > 1) {
      // So that one world's huge checkpoint or damaged page does not fail the others.
      for (Job& job : group) {
        commit({&job, 1});
      }
      return;
    }
    ++failures_;
    last_failure_ = std::current_exception();
  }

  for (std::size_t i = 0; i < group.size(); ++i) {
    const std::exception_ptr failure = made[i] ? nullptr : last_failure_;
    if (group[i].done) {
      group[i].done(failure);
    }
    group[i].outcome.set_value(failure);
  }
}

std::vector<bool> Store::commit_once_unlocked(std::span<const Job> group) {
  std::vector<const Write*> writes;
  for (const Job& job : group) {
    writes.push_back(&job.write);
  }

  for (const auto start = std::chrono::steady_clock::now();;) {
    try {
      std::vector<bool> made = folder_.commit(writes);
      is_long_locked_ = false;
      return made;
    } catch (const StoreError& error) {
      if (error.fault() != Fault::locked || is_impatient_) {
        is_long_locked_ = false;
        throw;
      }
    }
    if (std::chrono::steady_clock::now() - start > long_lock && !is_long_locked_.exchange(true)) {
      log_warning(std::string(lock_text) + "; clocks go on, and changes are refused until it ends");
    }
    std::this_thread::sleep_for(between_lock_tries);
  }
}

}  // namespace foretick::server

#include "store/store.hpp"

#include <future>
#include <utility>

#include "text/wording.hpp"

namespace foretick::server {
namespace {

std::filesystem::path database_file(const std::filesystem::path& folder) {
  return folder / "worlds.sqlite";
}

}  // namespace

Store::Store(const std::filesystem::path& folder)
    : lock_(folder),
      database_(io::detail::within_place(database_file(folder),
                                         [&] { return Database(database_file(folder)); })),
      found_(io::detail::within_place(database_file(folder), [&] { return database_.names(); })),
      last_failure_(std::make_exception_ptr(
          Error(ErrorCode::io_failure, "", "the change does not follow the last one stored"))) {
  for (const StoredName& world : found_) {
    last_key_ = std::max(last_key_.load(), world.key);
  }
  writer_ = std::thread([this] {
    for (std::vector<Job> group; !(group = next_group()).empty(); group.clear()) {
      commit(group);
    }
  });
}

Store::~Store() {
  {
    const std::scoped_lock lock(queue_mutex_);
    closing_ = true;
  }
  queued_.notify_one();
  writer_.join();
}

StoredLog Store::read(WorldKey world) const {
  const std::scoped_lock lock(database_mutex_);
  return database_.read(world);
}

void Store::write(Write write, Done done) {
  {
    const std::scoped_lock lock(queue_mutex_);
    queue_.push_back({std::move(write), std::move(done)});
  }
  queued_.notify_one();
}

void Store::write_and_wait(Write write) {
  const auto outcome = std::make_shared<std::promise<std::exception_ptr>>();
  std::future<std::exception_ptr> finished = outcome->get_future();
  this->write(std::move(write),
              [outcome](const std::exception_ptr& failure) { outcome->set_value(failure); });
  if (const std::exception_ptr failure = finished.get()) {
    std::rethrow_exception(failure);
  }
}

std::vector<Store::Job> Store::next_group() {
  std::unique_lock lock(queue_mutex_);
  queued_.wait(lock, [this] { return closing_ || !queue_.empty(); });
  return std::exchange(queue_, {});
}

void Store::commit(std::span<const Job> group) {
  std::vector<const Write*> writes;
  for (const Job& job : group) {
    writes.push_back(&job.write);
  }

  std::vector<bool> made(group.size(), false);
  try {
    const std::scoped_lock lock(database_mutex_);
    made = database_.commit(writes);
    ++commits_;
  } catch (const std::exception&) {
    if (group.size() > 1) {
      // So that one world's huge checkpoint or damaged page does not fail the others.
      for (const Job& job : group) {
        commit({&job, 1});
      }
      return;
    }
    ++failures_;
    last_failure_ = std::current_exception();
  }

  for (std::size_t i = 0; i < group.size(); ++i) {
    group[i].done(made[i] ? nullptr : last_failure_);
  }
}

}  // namespace foretick::server

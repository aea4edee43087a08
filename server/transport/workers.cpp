#include "transport/workers.hpp"

#include <system_error>
#include <utility>

#include "output/log.hpp"

namespace foretick::server::transport {
namespace {

constexpr std::chrono::seconds longest_rest{10};

}  // namespace

Workers::~Workers() {
  await_idle();
  std::unique_lock lock(mutex_);
  is_closing_ = true;
  lane_freed_.notify_one();
  for (Sleeper* sleeper : sleepers_) {
    sleeper->called.notify_one();
  }
  settled_.wait(lock, [this] { return threads_.empty(); });
  if (last_ended_.joinable()) {
    last_ended_.join();
  }
}

void Workers::run(std::function<void()> task) {
  const std::scoped_lock lock(mutex_);
  queue_.push_back(std::move(task));
  call_lookout();
}

void Workers::await_idle() {
  std::unique_lock lock(mutex_);
  settled_.wait(lock, [this] { return queue_.empty() && starts_.empty(); });
}

void Workers::work(Threads::iterator self) {
  std::unique_lock lock(mutex_);
  do {
    while (!queue_.empty() && !can_start()) {
      lane_freed_.wait_until(lock, next_free());
    }
    has_lookout_ = false;
    while (can_start()) {
      run_first(lock);
    }
    call_lookout();
  } while (sleep_until_called(lock));

  std::thread earlier = std::exchange(last_ended_, std::move(*self));
  threads_.erase(self);
  settled_.notify_all();
  lock.unlock();
  if (earlier.joinable()) {
    earlier.join();
  }
}

bool Workers::can_start() const {
  return !queue_.empty() && (starts_.size() < lanes_ || Clock::now() >= next_free());
}

// When a lane is next free, if all are taken.
Instant Workers::next_free() const {
  return *std::prev(starts_.end(), static_cast<std::ptrdiff_t>(lanes_)) + tenure_;
}

void Workers::run_first(std::unique_lock<std::mutex>& lock) {
  std::function<void()> task = std::move(queue_.front());
  queue_.pop_front();
  const auto start = starts_.insert(starts_.end(), Clock::now());
  call_lookout();

  lock.unlock();
  std::exchange(task, nullptr)();
  lock.lock();

  starts_.erase(start);
  if (queue_.empty() && starts_.empty()) {
    settled_.notify_all();
  }
}

void Workers::call_lookout() {
  if (queue_.empty()) {
    return;
  }
  if (has_lookout_) {
    if (can_start()) {
      lane_freed_.notify_one();
    }
  } else if (sleepers_.empty()) {
    has_lookout_ = add_thread();
  } else {
    has_lookout_ = true;
    sleepers_.back()->is_called = true;
    sleepers_.back()->called.notify_one();
    sleepers_.pop_back();
  }
}

// Without a new thread, tasks wait for one that is at work.
bool Workers::add_thread() {
  const auto added = threads_.emplace(threads_.end());
  try {
    *added = std::thread(&Workers::work, this, added);
    return true;
  } catch (const std::system_error& error) {
    threads_.erase(added);
    log_event(LogLevel::warning, "cannot start a thread", {{"reason", error.what()}});
    return false;
  }
}

bool Workers::sleep_until_called(std::unique_lock<std::mutex>& lock) {
  Sleeper sleeper;
  const auto place = sleepers_.insert(sleepers_.end(), &sleeper);
  sleeper.called.wait_for(lock, longest_rest, [&] { return sleeper.is_called || is_closing_; });
  if (!sleeper.is_called) {
    sleepers_.erase(place);
  }
  return sleeper.is_called;
}

}  // namespace foretick::server::transport

#include "service/calls/errands.hpp"

#include <utility>

namespace foretick::server {

Errands::Errands(std::size_t capacity) : capacity_(capacity), thread_([this] { work(); }) {}

Errands::~Errands() { join(); }

bool Errands::add(Errand errand) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return is_closed_ || queue_.size() < capacity_; });
  if (is_closed_) {
    return false;
  }
  queue_.push_back(std::move(errand));
  changed_.notify_all();
  return true;
}

void Errands::finish() {
  join();
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

void Errands::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return is_closed_ || !queue_.empty(); });
    if (queue_.empty()) {
      return;
    }

    const Errand errand = std::move(queue_.front());
    lock.unlock();
    const bool wants_more = run(errand);
    lock.lock();

    queue_.pop_front();
    if (!wants_more) {
      is_closed_ = true;
      queue_.clear();
    }
    changed_.notify_all();
  }
}

bool Errands::run(const Errand& errand) {
  try {
    return errand();
  } catch (...) {
    failure_ = std::current_exception();
    return false;
  }
}

void Errands::join() {
  {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
  }
  changed_.notify_all();
  if (thread_.joinable()) {
    thread_.join();
  }
}

}  // namespace foretick::server

#pragma once

#include <functional>
#include <future>
#include <list>
#include <mutex>

namespace foretick::server {

/// Work in the background. Each chore has a thread to itself, so that a slow one holds up no other.
class Chores {
 public:
  /// Waits for all, and for those that they start.
  ~Chores();

  /// `chore` must not throw, and goes as soon as it ends. If no thread can be had, it runs now.
  std::shared_future<void> start(std::function<void()> chore);

 private:
  std::mutex mutex_;
  std::list<std::shared_future<void>> started_;
};

}  // namespace foretick::server

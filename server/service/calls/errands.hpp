#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace foretick::server {

/// Runs functions in the order that they come, on a thread of its own. It belongs to one thread.
class Errands {
 public:
  /// Says whether later ones are still wanted.
  using Errand = std::function<bool()>;

  explicit Errands(std::size_t capacity);

  /// Finishes those that wait.
  ~Errands();

  /// Waits while `capacity` are unfinished. False once one has returned false or thrown.
  [[nodiscard]] bool add(Errand errand);

  /// Waits for all, and throws what one threw.
  void finish();

 private:
  void work();
  bool run(const Errand& errand);
  void join();

  std::size_t capacity_;
  std::exception_ptr failure_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Errand> queue_;
  bool is_closed_ = false;
  std::thread thread_;  // Last, since it uses the others.
};

}  // namespace foretick::server

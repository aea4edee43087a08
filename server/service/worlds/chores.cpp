#include "service/worlds/chores.hpp"

#include <utility>

namespace foretick::server {

Chores::~Chores() {
  std::unique_lock lock(mutex_);
  while (!started_.empty()) {
    const std::list<std::shared_future<void>> some = std::exchange(started_, {});
    lock.unlock();
    for (const std::shared_future<void>& chore : some) {
      chore.wait();
    }
    lock.lock();
  }
}

std::shared_future<void> Chores::start(std::function<void()> chore) {
  const auto run = [held = std::make_shared<std::function<void()>>(std::move(chore))] {
    std::exchange(*held, {})();
  };

  std::unique_lock lock(mutex_);
  started_.remove_if([](const std::shared_future<void>& earlier) {
    return earlier.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  try {
    return started_.emplace_back(std::async(std::launch::async, run));
  } catch (const std::system_error&) {
    lock.unlock();
    std::shared_future<void> here = std::async(std::launch::deferred, run);
    here.wait();
    return here;
  }
}

}  // namespace foretick::server

#include "service/worlds/lanes.hpp"

namespace foretick::server {

Instant Lanes::next_free() const {
  return ends_.size() < count_ ? Instant()
                               : *std::prev(ends_.end(), static_cast<std::ptrdiff_t>(count_));
}

void Lanes::wake_first() {
  if (!waiting_.empty()) {
    waiting_.front().notify_one();
  }
}

Lane::Lane(Lanes& lanes) : lanes_(lanes) {
  std::unique_lock lock(lanes_.mutex_);
  std::condition_variable& woken = lanes_.waiting_.emplace_back();
  woken.wait(lock, [&] { return &woken == &lanes_.waiting_.front(); });
  while (Instant::clock::now() < lanes_.next_free()) {
    woken.wait_until(lock, lanes_.next_free());
  }

  lanes_.waiting_.pop_front();
  lanes_.wake_first();
  end_ = lanes_.ends_.insert(lanes_.ends_.end(), Instant::clock::now() + lanes_.tenure_);
}

Lane::~Lane() {
  const std::scoped_lock lock(lanes_.mutex_);
  lanes_.ends_.erase(end_);
  lanes_.wake_first();
}

}  // namespace foretick::server

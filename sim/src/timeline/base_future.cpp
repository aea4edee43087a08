#include "timeline/base_future.hpp"

namespace foretick::detail {

BaseFuture::BaseFuture(const History& history, std::size_t memory_budget)
    : history_(history), bytes_left_(history.failure ? 0 : memory_budget) {}

const Frame& BaseFuture::at(Tick tick) {
  if (tick <= history_.last()) {
    return history_.kept(tick);
  }
  const auto place = static_cast<std::size_t>(tick - history_.last() - 1);
  const std::scoped_lock lock(mutex_);
  while (recorded_.size() <= place && bytes_left_ > 0) {
    record_next();
  }
  return place < recorded_.size() ? recorded_[place] : history_.kept(tick);
}

void BaseFuture::record_next() {
  const Frame& last = recorded_.empty() ? history_.kept(history_.last()) : recorded_.back();

  // After a throw the stepper is half written, so nothing more may be recorded.
  const std::size_t bytes_left = std::exchange(bytes_left_, 0);
  try {
    recorded_.push_back(next_frame(last, history_.context, Record::footprints, stepper_));
    bytes_left_ = bytes_left - std::min(bytes_left, recorded_.back().memory_bytes(last));
  } catch (const Error& error) {
    // A plan may prevent any other failure, and finds it by itself if it does not.
    if (error.code() == ErrorCode::cancelled) {
      throw;
    }
  }
}

}  // namespace foretick::detail

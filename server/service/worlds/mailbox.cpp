#include "service/worlds/mailbox.hpp"

#include <utility>

namespace foretick::server {

void News::add_final(const std::vector<Event>& events) {
  if (!events.empty() && !lost_) {
    add_piece(std::make_shared<const std::vector<Event>>(events));
  }
}

void News::add(const News& later) {
  corrected = corrected || later.corrected;
  if (later.lost_) {
    lose();
  }
  for (const auto& piece : later.pieces_) {
    add_piece(piece);
  }
}

void News::add_piece(std::shared_ptr<const std::vector<Event>> events) {
  event_count_ += events->size();
  pieces_.push_back(std::move(events));
  if (lost_ || event_count_ > most_events) {
    lose();
  }
}

void News::lose() {
  lost_ = true;
  pieces_.clear();
}

std::vector<Event> News::final_events() const {
  std::vector<Event> events;
  for (const auto& piece : pieces_) {
    events.insert(events.end(), piece->begin(), piece->end());
  }
  return events;
}

void Mailbox::post(StatePointer state, const News& news) {
  const std::scoped_lock lock(mutex_);
  waiting_.state = std::move(state);
  waiting_.news.add(news);
  posted_.notify_one();
}

void Mailbox::close(Status status) {
  const std::scoped_lock lock(mutex_);
  closed_ = std::move(status);
  posted_.notify_one();
}

std::optional<Delivery> Mailbox::take(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  posted_.wait_for(lock, patience, [this] { return waiting_.state || closed_; });
  if (waiting_.state) {
    return std::exchange(waiting_, {});
  }
  if (closed_) {
    throw CallError(closed_->code, closed_->message);
  }
  return std::nullopt;
}

}  // namespace foretick::server

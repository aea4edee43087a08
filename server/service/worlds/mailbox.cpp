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
  std::unique_lock lock(mutex_);
  waiting_.state = std::move(state);
  waiting_.news.add(news);
  if (std::exchange(is_awaited_, false)) {
    lock.unlock();
    wake_();
  }
}

void Mailbox::close(Status status) {
  std::unique_lock lock(mutex_);
  closed_ = std::move(status);
  lock.unlock();
  wake_();
}

bool Mailbox::is_closed() const {
  const std::scoped_lock lock(mutex_);
  return closed_.has_value();
}

std::optional<Delivery> Mailbox::take() {
  const std::scoped_lock lock(mutex_);
  if (waiting_.state) {
    return std::exchange(waiting_, {});
  }
  if (closed_) {
    throw CallError(closed_->code, closed_->message);
  }
  is_awaited_ = true;
  return std::nullopt;
}

}  // namespace foretick::server

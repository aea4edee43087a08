#include "dynamics/impacts/event_queue.hpp"

#include <algorithm>

namespace foretick::detail {

void EventQueue::clear() {
  heap_.clear();
  pending_.clear();
  free_.clear();
  has_lists_ = false;
  list_numbers_.clear();
  list_heads_.clear();
}

void EventQueue::push(const Seed& seed, IdPair ids, Versions versions) {
  auto place = static_cast<std::uint32_t>(pending_.size());
  if (free_.empty()) {
    pending_.emplace_back();
  } else {
    place = free_.back();
    free_.pop_back();
  }
  new (&pending_[place]) Pending{seed, versions};
  if (has_lists_) {
    link(place);
  }

  new (&heap_.emplace_back()) Entry{seed.encounter.time, ids, place};
  if (heap_.size() > 1) {
    std::push_heap(heap_.begin(), heap_.end());
  }
}

const EventQueue::Pending& EventQueue::pop() {
  std::pop_heap(heap_.begin(), heap_.end());
  const std::uint32_t place = heap_.back().pending;
  heap_.pop_back();
  if (!has_lists_) {
    free_.push_back(place);  // One that is in a list must stay until it is unlinked.
  }
  return pending_[place];
}

void EventQueue::link(std::uint32_t place) {
  Pending& pending = pending_[place];
  if (pending.seed.kind != Seed::Kind::encounter) {
    return;
  }
  for (const std::size_t side : {0U, 1U}) {
    const Body body = side == 0 ? pending.seed.pair.a : pending.seed.pair.b;
    const std::uint32_t list = list_numbers_.insert(body).first;
    list_heads_.resize(list_numbers_.size(), no_index);
    pending.next[side] = std::exchange(list_heads_[list], place);
  }
}

void EventQueue::for_each_of(Body body, FunctionRef<bool(const Pending&)> visit) {
  if (!std::exchange(has_lists_, true)) {
    for (const Entry& entry : heap_) {
      link(entry.pending);
    }
  }
  const std::uint32_t list = list_numbers_.find(body);
  if (list == no_index) {
    return;
  }
  for (std::uint32_t* place = &list_heads_[list]; *place != no_index;) {
    Pending& pending = pending_[*place];
    std::uint32_t& next = pending.next[pending.seed.pair.a == body ? 0 : 1];
    if (visit(pending)) {
      place = &next;
    } else {
      *place = next;
    }
  }
}

}  // namespace foretick::detail

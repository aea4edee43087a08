#include "dynamics/event_order.hpp"

#include <algorithm>

#include "math/digest.hpp"

namespace foretick::detail {

void EventOrder::sort() {
  // A radix sort on a coarse time leaves only short runs to compare in full.
  constexpr double time_steps = 0x1p21;
  order_.resize(events_.size());
  for (std::uint32_t i = 0; i < events_.size(); ++i) {
    order_[i] = {static_cast<std::uint64_t>(events_[i]->fraction * time_steps), i};
  }
  radix_sort(order_, spare_);

  const auto in_order = [&](SortEntry x, SortEntry y) {
    const Event& first = *events_[x.item];
    const Event& second = *events_[y.item];
    return comes_before(first, second) || (!comes_before(second, first) && x.item < y.item);
  };
  for (auto first = order_.begin(); first != order_.end();) {
    const auto last =
        std::find_if(first, order_.end(), [&](SortEntry entry) { return entry.key != first->key; });
    if (!std::is_sorted(first, last, in_order)) {
      std::sort(first, last, in_order);
    }
    first = last;
  }
}

std::vector<Event> EventOrder::finish(Tick tick, const Rules& rules) {
  sort();
  kinds_.clear();
  counts_.assign(events_.size(), 0);

  std::vector<Event> events;
  events.reserve(events_.size());
  const std::uint64_t tick_digest = digest_of(tick);
  for (const SortEntry entry : order_) {
    Event& event = events.emplace_back(*events_[entry.item]);
    event.tick = tick;
    event.time_ms = rules.milliseconds({tick, event.fraction});

    const std::uint64_t kind = digest_of(event.type, event.a, event.b);
    const std::uint32_t rank = counts_[kinds_.insert(kind).first]++;
    event.key = scramble(kind + tick_digest + rank) % id_limit;
  }
  return events;
}

}  // namespace foretick::detail

#pragma once

#include <span>
#include <vector>

#include "foretick/event.hpp"
#include "math/index_map.hpp"
#include "math/radix_sort.hpp"
#include "state/rules.hpp"

namespace foretick::detail {

/// The order of a tick's events. Those that tie keep the order that they happened in.
inline bool comes_before(const Event& x, const Event& y) {
  return std::tie(x.fraction, x.a, x.b) < std::tie(y.fraction, y.a, y.b);
}

/// Gathers one tick's events, then puts them in order and gives them their times and keys.
class EventOrder {
 public:
  void clear() { events_.clear(); }

  /// The events must stay where they are until `finish`.
  void add(std::span<const Event> events) {
    for (const Event& event : events) {
      events_.push_back(&event);
    }
  }

  [[nodiscard]] std::vector<Event> finish(Tick tick, const Rules& rules);

 private:
  void sort();

  std::vector<const Event*> events_;
  Buffer<SortEntry> order_;
  Buffer<SortEntry> spare_;
  IndexMap kinds_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace foretick::detail

#pragma once

#include <cstdint>
#include <deque>

#include "load/latencies.hpp"

namespace foretick::bench {

/// Times each of a world's inputs, from when it was due to leave until an update shows its effect.
/// That is the first update past the tick in its receipt, which may itself come later.
class InputTimer {
 public:
  explicit InputTimer(Latencies& latencies) : latencies_(latencies) {}

  void note_input(Instant due) { unanswered_.push_back(due); }

  /// Receipts come in the order of their inputs.
  void note_receipt(std::int64_t tick) {
    filed_.push_back({tick, unanswered_.front()});
    unanswered_.pop_front();
    pair_up();
  }

  void note_update(std::int64_t tick) {
    updates_.push_back({tick, Instant::clock::now()});
    pair_up();
  }

 private:
  struct Mark {
    std::int64_t tick;
    Instant time;
  };

  void pair_up() {
    while (!filed_.empty() && !updates_.empty()) {
      if (updates_.front().tick <= filed_.front().tick) {
        updates_.pop_front();
      } else {
        latencies_.add(updates_.front().time - filed_.front().time);
        filed_.pop_front();
      }
    }
  }

  Latencies& latencies_;
  std::deque<Instant> unanswered_;
  std::deque<Mark> filed_;
  std::deque<Mark> updates_;
};

}  // namespace foretick::bench

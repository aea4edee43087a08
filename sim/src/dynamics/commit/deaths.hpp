#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "dynamics/bodies/body_table.hpp"
#include "math/sort.hpp"

namespace foretick::detail {

/// The bodies that a tick's events destroyed.
class Deaths {
 public:
  struct Death {
    double time = 0;
    Body body = 0;
  };

  void clear() {
    deaths_.clear();
    numbers_.clear();
  }

  void add(Body body, double time) { deaths_.push_back({time, body}); }

  /// Call it after the last `add`, and before the others.
  void finish() {
    unstable_sort(deaths_, {}, [](Death death) { return std::pair(death.time, death.body); });
    for (const Death& death : deaths_) {
      numbers_.insert(death.body);
    }
  }

  [[nodiscard]] bool empty() const { return deaths_.empty(); }
  [[nodiscard]] std::span<const Death> in_order() const { return deaths_; }

  /// Infinite if it lives on.
  [[nodiscard]] double time_of(Body body) const {
    const std::uint32_t number = empty() ? no_index : numbers_.find(body);
    return number == no_index ? infinity : deaths_[number].time;
  }

  [[nodiscard]] double time_of(Pair pair) const {
    return std::min(time_of(pair.a), time_of(pair.b));
  }

 private:
  std::vector<Death> deaths_;
  IndexMap numbers_;
};

}  // namespace foretick::detail

#pragma once

#include <algorithm>
#include <chrono>
#include <limits>
#include <mutex>
#include <vector>

namespace foretick::bench {

using Seconds = std::chrono::duration<double>;
using Instant = std::chrono::steady_clock::time_point;

/// In milliseconds. Both are NaN if nothing was timed.
struct Percentiles {
  double median = std::numeric_limits<double>::quiet_NaN();
  double p99 = median;
};

/// Safe from many threads.
class Latencies {
 public:
  void add(Seconds time) {
    const std::scoped_lock lock(mutex_);
    ms_.push_back(time.count() * 1000);
  }

  /// Of those since the last call.
  Percentiles take() {
    std::vector<double> ms;
    {
      const std::scoped_lock lock(mutex_);
      ms.swap(ms_);
    }
    std::ranges::sort(ms);
    return ms.empty() ? Percentiles() : Percentiles{ms[ms.size() / 2], ms[ms.size() * 99 / 100]};
  }

 private:
  std::mutex mutex_;
  std::vector<double> ms_;
};

}  // namespace foretick::bench

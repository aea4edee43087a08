#include "service/worlds/pace.hpp"

#include <algorithm>
#include <cmath>

namespace foretick::server {

Instant Pace::due() const {
  const std::chrono::nanoseconds part = std::chrono::seconds(next_ % rate_);
  return start_ + std::chrono::seconds(next_ / rate_) + part / rate_;
}

Overrun Pace::finish(Instant now) {
  ++next_;
  const bool late = now > due();
  const std::chrono::duration<double> excess = now - due() - most_behind;
  const double dropped = std::max(0.0, std::ceil(excess.count() * static_cast<double>(rate_)));
  next_ += static_cast<std::int64_t>(dropped);
  return {late, static_cast<std::uint64_t>(dropped)};
}

}  // namespace foretick::server

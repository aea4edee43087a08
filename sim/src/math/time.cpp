#include "foretick/time.hpp"

#include <cmath>

#include "math/float_mode.hpp"
#include "math/range_check.hpp"

namespace foretick {

Ticks Duration::in_ticks(int tick_rate) const {
  constexpr double most_ticks = 0x1p52;
  constexpr double snap = 1e-9;
  const detail::StandardFloatMode mode;

  if (unit_numerator_ == 0) {
    detail::check_range("time.whole", static_cast<double>(ticks_.whole), -most_ticks, most_ticks);
    detail::check_range("time.fraction", ticks_.fraction, 0, std::nextafter(1.0, 0.0));
    return ticks_;
  }

  // Dividing last keeps whole ticks exact: 50 ms at 60 Hz is 3000 / 1000.
  const double ticks = count_ * static_cast<double>(unit_numerator_) * tick_rate /
                       static_cast<double>(unit_denominator_);
  detail::check_range("time in ticks", ticks, -most_ticks, most_ticks);

  const double nearest = std::round(ticks);
  if (std::abs(ticks - nearest) <= snap) {
    return {static_cast<Tick>(nearest), 0};
  }
  const double whole = std::floor(ticks);
  return {static_cast<Tick>(whole), ticks - whole};
}

}  // namespace foretick

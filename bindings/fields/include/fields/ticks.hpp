#pragma once

#include <algorithm>
#include <cmath>

#include "foretick/time.hpp"

namespace foretick::bindings {

/// Other languages count ticks in one double, which must be finite and at most 2^52.
inline Ticks ticks_of(double count) {
  const double whole = std::floor(count);
  const double below_one = 1 - 0x1p-53;  // Just below 0, the difference rounds up to 1.
  return {static_cast<Tick>(whole), std::min(count - whole, below_one)};
}

}  // namespace foretick::bindings

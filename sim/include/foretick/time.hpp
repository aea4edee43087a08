#pragma once

#include <chrono>

#include "foretick/export.hpp"
#include "foretick/types.hpp"

namespace foretick {

/// A time counted in ticks, since no unit of `std::chrono` holds 1/60 s.
struct Ticks {
  Tick whole = 0;
  double fraction = 0;  ///< In [0, 1), and always added: {-1, 0.75} is a quarter of a tick ago.

  friend auto operator<=>(const Ticks&, const Ticks&) = default;
};

/// A time argument: any `std::chrono::duration`, or `Ticks`.
class FORETICK_API Duration {
 public:
  constexpr Duration() = default;

  constexpr Duration(Ticks ticks) : ticks_(ticks) {}

  template <class Rep, class Period>
  constexpr Duration(std::chrono::duration<Rep, Period> duration)
      : count_(static_cast<double>(duration.count())),
        unit_numerator_(Period::num),
        unit_denominator_(Period::den) {}

  /// A clock time within a billionth of a tick of a whole tick counts as that tick.
  /// Throws Error{invalid_argument} if the time is not finite or is beyond 2^52 ticks.
  [[nodiscard]] Ticks in_ticks(int tick_rate) const;

 private:
  Ticks ticks_;
  double count_ = 0;
  std::intmax_t unit_numerator_ = 0;  // 0 when the time is `ticks_`.
  std::intmax_t unit_denominator_ = 1;
};

/// Milliseconds with a fraction.
using Milliseconds = std::chrono::duration<double, std::milli>;

}  // namespace foretick

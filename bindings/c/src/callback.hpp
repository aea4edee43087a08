#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "foretick/foretick.h"
#include "foretick/stop_check.hpp"

namespace foretick::c {

/// Stands round a call of the program's own function.
///
/// What such a function may call in turn is limited, so that calls cannot nest without end, nor
/// wait for the threads of a world that is waiting for them.
class Callback {
 public:
  enum class Place {
    in_tick,        ///< A behaviour or a stop check. It may use no world.
    after_rollout,  ///< It scores or takes an outcome, and may use the worlds made meanwhile.
  };

  explicit Callback(Place place);
  Callback(const Callback&) = delete;
  Callback& operator=(const Callback&) = delete;
  ~Callback();

  /// A number of the innermost one on this thread, which no other has; 0 if there is none.
  [[nodiscard]] static std::uint64_t present();

  /// Throws FT_BUSY unless this thread may now use a world that was made during that callback.
  static void check_use(std::string_view argument, std::uint64_t made_in);

  /// Throws unless the function returned FT_OK, with the reason of the last error that it met if it
  /// returned that one.
  void check(const ft_status& returned) const;

 private:
  Place place_;
  mutable std::uint64_t number_ = 0;  // Drawn when it is first needed, as most never are.
  const Callback* outer_;
  std::size_t failures_before_;
};

/// Empty if `stop` is null.
[[nodiscard]] StopCheck stop_check(ft_stop_function stop, void* user);

}  // namespace foretick::c

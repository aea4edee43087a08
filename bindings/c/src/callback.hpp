#pragma once

#include <cstddef>
#include <optional>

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
    after_rollout,  ///< It scores or takes an outcome. It may start no rollout that calls another.
  };

  explicit Callback(Place place);
  Callback(const Callback&) = delete;
  Callback& operator=(const Callback&) = delete;
  ~Callback();

  /// Of the innermost one on this thread, if any.
  [[nodiscard]] static std::optional<Place> present();

  /// Throws unless the function returned FT_OK, with the last error that it met, if any.
  void check(const ft_status& returned) const;

 private:
  std::optional<Place> outer_;
  std::size_t failures_before_;
};

/// Empty if `stop` is null.
[[nodiscard]] StopCheck stop_check(ft_stop_function stop, void* user);

}  // namespace foretick::c

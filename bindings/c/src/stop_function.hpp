#pragma once

#include "foretick/foretick.h"
#include "foretick/stop_check.hpp"
#include "status.hpp"

namespace foretick::c {

/// Empty if `stop` is null.
[[nodiscard]] inline StopCheck stop_check(ft_stop_function stop, void* user) {
  if (stop == nullptr) {
    return {};
  }
  return [stop, user] {
    const Callback callback;
    return stop(user) != 0;
  };
}

}  // namespace foretick::c

#pragma once

#include <chrono>

#include "math/function_ref.hpp"

namespace foretick::bench {

/// Runs `work`, and gives this thread's processor time in the engine's calls to `for_each_block`
/// that have more than one block. The rest of its time is serial, however many threads there are.
[[nodiscard]] std::chrono::nanoseconds parallel_time_of(detail::FunctionRef<void()> work);

}  // namespace foretick::bench

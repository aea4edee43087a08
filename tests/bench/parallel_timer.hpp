#pragma once

#include <functional>

namespace foretick::bench {

/// Runs `work`, and gives the milliseconds of this thread's CPU time that the engine spent in
/// passes of more than one block. The rest is serial, however many threads there are.
[[nodiscard]] double parallel_time_of(const std::function<void()>& work);

}  // namespace foretick::bench

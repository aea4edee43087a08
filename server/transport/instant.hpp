#pragma once

#include <chrono>

namespace foretick::server::transport {

using Clock = std::chrono::steady_clock;
using Instant = Clock::time_point;

inline constexpr Instant never = Instant::max();

}  // namespace foretick::server::transport

#pragma once

#include "crowds/contest.hpp"

namespace foretick::bench {

inline constexpr std::size_t heap_size = 10'000;

/// The peers keep their defaults.
[[nodiscard]] Contest crowd_contest(const workloads::NamedCrowd& named, const Run& run);

/// The awake heap, once it has formed. The peers are spared all that it does not need.
[[nodiscard]] Contest pile_contest(const Run& run);

}  // namespace foretick::bench

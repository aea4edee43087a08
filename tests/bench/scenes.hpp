#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "foretick/world.hpp"
#include "report.hpp"
#include "workloads/workloads.hpp"

namespace foretick::bench {

using workloads::Workload;

inline const Options one_thread{.threads = 1};

/// The ticks in which `pile` falls and forms its heap.
inline constexpr int heap_forming_ticks = 360;

/// Such as "step: gas 10,000".
[[nodiscard]] std::string case_name(const std::string& what, std::size_t count);

void step_by(World& world, int ticks);

/// The workload with its entities as they are in `world`.
[[nodiscard]] Workload as_in(Workload workload, const World& world);

/// The workload half a second on. Its lattice starts with nothing in touch, which is too easy.
[[nodiscard]] Workload under_way(const Workload& workload);

/// A `pile` that never sleeps.
[[nodiscard]] Workload restless_pile(std::size_t count);

[[nodiscard]] bool is_on_stage(Vec2 position, double side);

/// How many of the workload's entities are missing from `states`, or are off its stage.
[[nodiscard]] std::size_t count_lost(const Workload& workload, std::span<const EntityState> states);

[[nodiscard]] Check same_hash(std::uint64_t first, std::uint64_t second);

}  // namespace foretick::bench

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "foretick/export.hpp"
#include "foretick/world.hpp"

namespace foretick {

/// The first place at which two ways of running a world disagree.
struct Divergence {
  std::string run{};    ///< The run that strayed from plain stepping on one thread.
  Tick tick = 0;        ///< The first tick whose state, or whose step's events, differ.
  EntityId entity = 0;  ///< The lowest id that differs; 0 if the difference is in no entity.
  JointId joint = 0;    ///< The same for joints.
};

struct Verification {
  std::vector<std::string> runs{};         ///< Each way that the world was run.
  std::uint64_t hash = 0;                  ///< Of the last tick that was compared.
  std::optional<Divergence> divergence{};  ///< Empty if they all agree.
};

/// Runs a world for `ticks` on 1, 2 and 8 threads, from snapshots, and through a timeline that
/// gets its commands late, and compares every tick. To get 8 real threads on fewer cores, raise
/// `tbb::global_control::max_allowed_parallelism` first.
[[nodiscard]] FORETICK_API Verification verify(const World& world, Tick ticks);

/// Compares two worlds as they are now, such as a peer's and one's own. The `run` is left empty.
[[nodiscard]] FORETICK_API std::optional<Divergence> compare(const World& expected,
                                                             const World& actual);

}  // namespace foretick

#pragma once

// How a world is written as checkpoints and records, and rebuilt from them.

#include "service/service_options.hpp"
#include "service/worlds/world_state.hpp"
#include "store/writes.hpp"

namespace foretick::server {

/// What has been logged since a checkpoint, and so what a restart has to replay.
struct Backlog {
  Tick ticks = 0;
  std::size_t records = 0;
  std::size_t bytes = 0;
};

struct Recovered {
  WorldState state;
  Backlog backlog;
};

[[nodiscard]] Entry checkpoint_of(const WorldState& state);

/// What leads to `state` from the record before: steps, and then `batch` if there is one.
[[nodiscard]] Entry record_of(const WorldState& state, const Batch* batch);

/// Throws `Error` if the log is damaged, or does not give the hashes that it holds. Another
/// revision of the simulation need not give them: that is reported in the charter's warning. So
/// it is with other rules, if they are accepted; if not, this throws as `rules_for_stored_world`.
[[nodiscard]] Recovered recover(const StoredLog& log, const ServiceLimits& limits,
                                const RuleOptions& rules, const StopCheck& stop);

}  // namespace foretick::server

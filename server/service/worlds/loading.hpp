#pragma once

#include <variant>

#include "service/worlds/hosted_world.hpp"

namespace foretick::server {

/// A stored world that could not be loaded. Its data is left as it was found.
struct UnloadedWorld {
  WorldKey key = 0;
  Status status{};
};

using WorldPointer = std::shared_ptr<HostedWorld>;
using Place = std::variant<WorldPointer, UnloadedWorld>;

/// Makes hosted worlds of stored ones. Safe from many threads.
///
/// Estimates of memory shift a little at a restart, so the worlds of a full server might no longer
/// fit. Hence the folder remembers the limits that they were held under, and only lower ones bind.
class Loader {
 public:
  Loader(Store& store, Facilities& facilities, const RuleOptions& rules);

  /// Keeps the world's room from new worlds while it loads.
  [[nodiscard]] std::unique_ptr<MemoryShare> reserve_for(const StoredWorld& stored) const;

  /// Its clock is not started. A failure is logged, unless `stop` caused it.
  [[nodiscard]] Place load(const StoredWorld& stored, std::unique_ptr<MemoryShare> memory,
                           const StopCheck& stop) const;

  /// Says that no world is left out for its size, so that the present limits never bind a load.
  void note_that_all_fit();

 private:
  [[nodiscard]] WorldPointer rebuild(const StoredWorld& stored, std::unique_ptr<MemoryShare> memory,
                                     const StopCheck& stop) const;

  Store& store_;
  Facilities& facilities_;
  const RuleOptions& rules_;
  MemoryLimits limits_;
  bool are_limits_lowered_;
  std::atomic<bool> are_limits_stored_;
};

}  // namespace foretick::server

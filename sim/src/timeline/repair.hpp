#pragma once

#include "foretick/timeline.hpp"
#include "timeline/workspace.hpp"

namespace foretick::detail {

struct Repaired {
  std::shared_ptr<const History> history;
  Changes changes;
};

/// The history that `old` would have been with these commands. A forecast, a what-if and a
/// rollback are all this. Throws for a bad command, or if a tick before the present would fail.
[[nodiscard]] Repaired repair(const History& old, std::span<const Command> commands,
                              Workspace& workspace);

/// Computes frames until the future is as long as it should be, or a tick fails. Their events go
/// to `added`, if it is given.
void extend(History& history, Workspace& workspace, std::vector<Event>* added = nullptr);

}  // namespace foretick::detail

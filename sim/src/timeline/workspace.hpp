#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "timeline/free_flight.hpp"
#include "timeline/sparse_tick.hpp"

namespace foretick::detail {

/// The memory that one repair or advance works in.
struct Workspace {
  Stepper whole_world;
  Stepper few_entities;  ///< Apart, so that what it uses stays small and in the cache.
  SparseTick sparse;
  FreeFlight free_flight;
};

/// Lends workspaces to any number of threads.
class WorkspacePool {
 public:
  /// A workspace whose work throws is not taken back.
  void lend(FunctionRef<void(Workspace&)> work) {
    std::unique_ptr<Workspace> workspace = take();
    work(*workspace);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(workspace));
  }

 private:
  std::unique_ptr<Workspace> take() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) {
      return std::make_unique<Workspace>();
    }
    std::unique_ptr<Workspace> workspace = std::move(idle_.back());
    idle_.pop_back();
    return workspace;
  }

  std::mutex mutex_;
  std::vector<std::unique_ptr<Workspace>> idle_;
};

}  // namespace foretick::detail

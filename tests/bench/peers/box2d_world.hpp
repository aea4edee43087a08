#pragma once

#include <memory>

#include "peers/peer.hpp"

namespace foretick::bench {

/// A workload in Box2D, on one thread.
class Box2dWorld : public Peer {
 public:
  /// Null if the benchmark was built without Box2D.
  [[nodiscard]] static std::unique_ptr<Box2dWorld> make(const workloads::Workload& workload,
                                                        int substeps,
                                                        Features features = Features::bare);

  virtual void set_velocity(EntityId id, Vec2 velocity) = 0;

  /// Takes a snapshot, steps on, and restores the snapshot.
  virtual void forecast(int ticks) = 0;
};

}  // namespace foretick::bench

#pragma once

#include <span>
#include <vector>

#include "dynamics/impacts/islands.hpp"

namespace foretick::detail {

/// The way that each body really took through a tick. An instance only keeps memory for reuse.
class Paths {
 public:
  /// Both must outlive its use.
  void reset(const Bodies& bodies, std::span<const IslandResult> islands);

  /// All that follow a first leg, in order of body and then of time.
  [[nodiscard]] std::span<const IslandLeg* const> later_legs() const { return later_legs_; }

  /// Sets `legs` to all of one body's. Each lasts until the next starts.
  void list_legs(Body body, std::vector<Leg>& legs) const;

 private:
  const Bodies* bodies_ = nullptr;
  std::vector<const IslandLeg*> later_legs_;
};

}  // namespace foretick::detail

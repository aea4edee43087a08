#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "foretick/world.hpp"

namespace foretick::bench {

/// What came of a shot.
struct ShotResult {
  Tick ticks = 0;
  std::vector<std::optional<Vec2>> positions{};  ///< In id order; empty for what was destroyed.
};

/// Plays shots in Box2D with its defaults, sleep and 4 substeps among them, except that slow bodies
/// bounce too. It knows bounds that bounce and sensors that destroy, and no joints.
class Box2dShots {
 public:
  /// Everything starts asleep. Null if the benchmark was built without Box2D.
  [[nodiscard]] static std::unique_ptr<Box2dShots> make(const World& world);

  Box2dShots() = default;
  virtual ~Box2dShots() = default;
  Box2dShots(const Box2dShots&) = delete;
  Box2dShots& operator=(const Box2dShots&) = delete;

  /// Restores a snapshot of the start, and steps until all is asleep.
  [[nodiscard]] virtual ShotResult play(const SetVelocity& shot, Tick most_ticks) = 0;
};

}  // namespace foretick::bench

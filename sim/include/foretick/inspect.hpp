#pragma once

#include <cstddef>
#include <vector>

#include "foretick/export.hpp"
#include "foretick/world.hpp"

namespace foretick {

/// An occupied cell of the grid. An awake entity is in the cell that holds the lower corner of the
/// box that it sweeps, so it may reach into the next ones. Each class of filter has its own cells.
struct GridCell {
  std::size_t level = 0;  ///< An index into `StepStats::levels`.
  Area area{};
  std::size_t entities = 0;
};

/// Where two entities touch.
struct ContactPoint {
  EntityId a = 0;  ///< The lower id.
  EntityId b = 0;  ///< 0 for a wall of the bounds.
  Vec2 point{};
  Vec2 normal{};  ///< From `a` toward `b`.
};

/// How the engine sees one step. Like `StepStats`, it is for people, and is no part of the state.
struct Inspection {
  StepStats stats{};
  std::vector<GridCell> cells{};

  /// Those that the step starts with, in id order, then those that begin during it, in time order.
  std::vector<ContactPoint> contacts{};
};

/// Runs the step from the world's present, and leaves the world as it is.
/// Throws Error{limit_exceeded} if `step` would.
[[nodiscard]] FORETICK_API Inspection inspect(const World& world);

}  // namespace foretick

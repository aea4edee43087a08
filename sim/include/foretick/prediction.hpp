#pragma once

#include <optional>
#include <vector>

#include "foretick/entity.hpp"
#include "foretick/event.hpp"
#include "foretick/joint.hpp"

namespace foretick {

/// What a prediction should hold beside the final state.
struct Include {
  bool events = true;
  bool path = false;
  bool unknown_ids = false;  ///< List an id that never exists on the way, instead of throwing.
  bool joints = false;       ///< Fill in `Forecast::joints`.
};

struct PathPoint {
  double time_ms = 0;  ///< Since tick 0.
  Vec2 position{};
  Vec2 velocity{};
  double angle = 0;
  bool jump = false;  ///< It did not travel here from the point before: it wrapped or was placed.

  friend bool operator==(const PathPoint&, const PathPoint&) = default;
};

/// One entity's future. It owns its data.
struct Prediction {
  EntityId id = 0;
  std::optional<EntityState> state{};  ///< Empty if the entity is gone by then.
  std::vector<Event> events{};         ///< Those on the way that involve it.

  /// A point at each whole tick, at each bounce or jump, and at both ends.
  std::vector<PathPoint> path{};

  friend bool operator==(const Prediction&, const Prediction&) = default;
};

struct JointPrediction {
  JointId id = 0;
  std::optional<JointState> state{};  ///< Empty if the joint is gone by then.

  friend bool operator==(const JointPrediction&, const JointPrediction&) = default;
};

/// Several entities' futures.
struct Forecast {
  std::vector<Prediction> entities{};  ///< In id order.
  std::vector<Event> events{};         ///< Those on the way that involve any of them, each once.

  /// With `Include::joints`: those that any of them has now or gains on the way, in id order.
  std::vector<JointPrediction> joints{};

  friend bool operator==(const Forecast&, const Forecast&) = default;
};

/// Where two entities' positions come nearest to each other.
struct Approach {
  double time_ms = 0;  ///< Since tick 0.
  double distance = 0;
  Vec2 position_a{};
  Vec2 position_b{};
};

/// How to fire a shot that flies straight and meets its target's position.
struct Aim {
  Vec2 velocity{};
  Vec2 point{};        ///< Where they meet,
  double time_ms = 0;  ///< and when, since tick 0.
};

}  // namespace foretick

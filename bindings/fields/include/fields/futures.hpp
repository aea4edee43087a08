#pragma once

// Predictions, timelines and rollouts.

#include "fields/commands.hpp"
#include "fields/observations.hpp"
#include "foretick/timeline.hpp"

namespace foretick::bindings {

FORETICK_FIELDS(Include, include, events, path, unknown_ids, joints);
FORETICK_FIELDS(PathPoint, path_point, time_ms, position, velocity, angle, jump);
FORETICK_FIELDS(Prediction, prediction, id, state, events, path);
FORETICK_FIELDS(JointPrediction, joint_prediction, id, state);
FORETICK_FIELDS(Forecast, forecast, entities, events, joints);
FORETICK_FIELDS(Approach, approach, time_ms, distance, position_a, position_b);
FORETICK_FIELDS(Aim, aim, velocity, point, time_ms);

FORETICK_FIELDS(Window, window, past, future, memory_budget);
FORETICK_FIELDS(RepairStats, repair_stats, sparse_ticks, entity_ticks, full_ticks);
FORETICK_FIELDS(Changes, changes, receipts, entities, withdrawn, added, stats, joints);

template <>
struct Values<EndedBy> {
  static constexpr auto all = std::to_array<Named<EndedBy>>(
      {{"horizon", EndedBy::horizon}, {"event", EndedBy::event}, {"rest", EndedBy::rest}});
};

FORETICK_FIELDS(Plan, plan, commands);
FORETICK_FIELDS(EventPattern, event_pattern, type, entity, other, code);
FORETICK_FIELDS(Until, until, events, rest);
FORETICK_FIELDS(Outcome, outcome, ended_by, time_ms, states, events, score, hash, forecast, world);
FORETICK_FIELDS(Rollout, rollout, horizon, until, ids, events, score, hash, forecast, memory_budget,
                world, take);

}  // namespace foretick::bindings

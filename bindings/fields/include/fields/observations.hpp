#pragma once

// What is read from a world: states, events, and the questions and answers of spatial queries.

#include "fields/entities.hpp"
#include "foretick/event.hpp"
#include "foretick/joint.hpp"
#include "foretick/space.hpp"
#include "foretick/stats.hpp"

namespace foretick::bindings {

FORETICK_FIELDS(EntityState, state, id, position, velocity, angle, angular_velocity, asleep,
                grounded, profile, user_data);
FORETICK_FIELDS(MassData, mass_data, mass, inertia, center);
FORETICK_FIELDS(JointState, joint_state, id, a, b, force, torque, coordinate, anchor_a, anchor_b,
                profile);
FORETICK_FIELDS(Collision, collision, other, point, normal, impulse, speed, part, other_part,
                other_user_data, other_layer, sensed);

template <>
struct Values<EventType> {
  static constexpr auto all = std::to_array<Named<EventType>>({{"begin", EventType::begin},
                                                               {"end", EventType::end},
                                                               {"spawn", EventType::spawn},
                                                               {"destroy", EventType::destroy},
                                                               {"edge", EventType::edge},
                                                               {"skipped", EventType::skipped},
                                                               {"custom", EventType::custom},
                                                               {"break", EventType::broken},
                                                               {"impact", EventType::impact}});
};

template <>
struct Values<Cause> {
  static constexpr auto all =
      std::to_array<Named<Cause>>({{"none", Cause::none},
                                   {"command", Cause::command},
                                   {"hit", Cause::hit},
                                   {"bounds", Cause::bounds},
                                   {"out_of_range", Cause::out_of_range},
                                   {"target_missing", Cause::target_missing},
                                   {"id_taken", Cause::id_taken},
                                   {"unsuitable", Cause::unsuitable},
                                   {"lifetime", Cause::lifetime},
                                   {"behavior", Cause::behavior},
                                   {"message", Cause::message}});
};

FORETICK_FIELDS(Event, event, key, type, cause, final, code, a, b, tick, fraction, time_ms, point,
                normal, impulse, value, joint, user_data_a, user_data_b, part_a, part_b, sensed);

template <>
struct Values<MessageType> {
  static constexpr auto all =
      std::to_array<Named<MessageType>>({{"damage", MessageType::damage},
                                         {"impulse", MessageType::impulse},
                                         {"destroy", MessageType::destroy}});
};

FORETICK_FIELDS(Message, message, type, amount, impulse, sender, tag);

FORETICK_FIELDS(QueryFilter, query_filter, layers, ignore, sensors, non_collidable);
FORETICK_FIELDS(PlacedShape, placed_shape, shape, position, angle);
FORETICK_FIELDS(Ray, ray, from, to);
FORETICK_FIELDS(ShapeCast, shape_cast, shape, from, to, angle);
FORETICK_FIELDS(Nearest, nearest, point, count, max_distance);
FORETICK_FIELDS(QueryHit, query_hit, id, distance, point, normal);
FORETICK_FIELDS(SolidRun, solid_run, id, top, bottom);

FORETICK_FIELDS(GridLevel, grid_level, cell_size, entities);
FORETICK_FIELDS(StageTimes, stage_times, commands, grid, pairs, narrowphase, solver, impacts,
                commit);
FORETICK_FIELDS(StepStats, step_stats, awake, levels, candidates, exact_tests, contacts, islands,
                ms, solver_visits, impact_visits, joints);

}  // namespace foretick::bindings

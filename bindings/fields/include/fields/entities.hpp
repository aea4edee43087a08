#pragma once

// What describes a world and its entities.

#include "fields/describe.hpp"
#include "foretick/entity.hpp"
#include "foretick/settings.hpp"

namespace foretick::bindings {

template <>
struct Values<Edge> {
  static constexpr auto all = std::to_array<Named<Edge>>(
      {{"bounce", Edge::bounce}, {"wrap", Edge::wrap}, {"destroy", Edge::destroy}});
};

FORETICK_FIELDS(Vec2, vec2, x, y);
FORETICK_FIELDS(Area, area, min, max);
FORETICK_FIELDS(Bounds, bounds, min, max, edge);
FORETICK_FIELDS(LayerPair, layer_pair, a, b, restitution, friction);
FORETICK_FIELDS(Settings, settings, tick_rate, gravity, seed, bounds, sleep, layer_pairs);
FORETICK_FIELDS(Limits, limits, max_entities, max_contacts, max_candidates, max_horizon,
                max_path_points, max_events, max_joints);
FORETICK_FIELDS(Options, options, threads, limits, behaviors);

FORETICK_FIELDS(Circle, circle, radius);
FORETICK_FIELDS(Box, box, width, height);
FORETICK_FIELDS(Radial, radial, width, height);
FORETICK_FIELDS(Ellipse, ellipse, width, height);
FORETICK_FIELDS(Capsule, capsule, a, b, radius);
FORETICK_FIELDS(Polygon, polygon, points);
FORETICK_FIELDS(Chain, chain, points);
FORETICK_FIELDS(Part, part, shape, position, angle, density, restitution, friction,
                rolling_resistance, surface_speed, layer, collides_with, sensor);
FORETICK_FIELDS(Compound, compound, parts);
FORETICK_FIELDS(Mask, mask, bitmap, pixel_size, origin);

template <>
struct Values<Pattern> {
  static constexpr auto all = std::to_array<Named<Pattern>>({{"spread", Pattern::spread},
                                                             {"aimed", Pattern::aimed},
                                                             {"ring", Pattern::ring},
                                                             {"spiral", Pattern::spiral}});
};

FORETICK_FIELDS(Target, target, id, layer, range);
FORETICK_FIELDS(Seek, seek, target, speed, turn_rate);
FORETICK_FIELDS(Flee, flee, target, speed, turn_rate);
FORETICK_FIELDS(FollowWaypoints, follow_waypoints, points, speed, loop);
FORETICK_FIELDS(Wander, wander, speed, turn_rate);
FORETICK_FIELDS(Accelerate, accelerate, acceleration, turn_rate, max_speed);
FORETICK_FIELDS(Emit, emit, shot, pattern, count, speed, interval_ms, angle, arc, turn, target);
FORETICK_FIELDS(Custom, custom, name, state);

template <>
struct Values<Motion> {
  static constexpr auto all = std::to_array<Named<Motion>>({{"dynamic", Motion::dynamic},
                                                            {"kinematic", Motion::kinematic},
                                                            {"static", Motion::fixed},
                                                            {"character", Motion::character}});
};

FORETICK_FIELDS(Character, character, max_slope, step_height, walk, push_force, has_weight, blocks);
FORETICK_FIELDS(OnHit, on_hit, destroy, layers, respawn, spawn);
FORETICK_FIELDS(EntitySpec, entity, id, name, user_data, shape, position, velocity, angle,
                angular_velocity, motion, mass, density, gravity_scale, linear_damping,
                angular_damping, fixed_rotation, restitution, friction, sensor, layer,
                collides_with, group, collidable, on_hit, lifetime_ms, behaviors, inputs, one_way,
                character, rolling_resistance, surface_speed, impact_threshold);

}  // namespace foretick::bindings

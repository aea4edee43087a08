#pragma once

// Which C struct stands for which of the engine's, and the tag that it carries.
//
// A released struct grows only at its end, from its old `sizeof` on: a caller need not have cleared
// the padding before that. tests/compatibility holds the released layouts.

#include <cstddef>
#include <cstring>
#include <string_view>

#include "fields/futures.hpp"
#include "foretick/foretick.h"

namespace foretick::c {

/// The `tag` and `name` of a C type.
template <class C>
struct Kind;

template <class Struct>
struct Mirror;

template <class Struct>
using MirrorOf = typename Mirror<Struct>::Type;

#define FT_KIND(kind)                               \
  template <>                                       \
  struct Kind<ft_##kind> {                          \
    static constexpr ft_tag tag = FT_TAG(kind);     \
    static constexpr std::string_view name = #kind; \
  }

#define FT_MIRROR(Struct, kind) \
  template <>                   \
  struct Mirror<Struct> {       \
    using Type = ft_##kind;     \
  };                            \
  FT_KIND(kind)

FT_KIND(byte);
FT_KIND(id);
FT_KIND(id_pair);
FT_MIRROR(Bounds, bounds);
FT_MIRROR(LayerPair, layer_pair);
FT_MIRROR(Settings, settings);
FT_MIRROR(Limits, limits);
FT_MIRROR(Options, options);
FT_MIRROR(Circle, circle);
FT_MIRROR(Box, box);
FT_MIRROR(Radial, radial);
FT_MIRROR(Ellipse, ellipse);
FT_MIRROR(Capsule, capsule);
FT_MIRROR(Polygon, polygon);
FT_MIRROR(Chain, chain);
FT_MIRROR(Part, part);
FT_MIRROR(Compound, compound);
FT_MIRROR(Mask, mask);
FT_MIRROR(Target, target);
FT_MIRROR(Seek, seek);
FT_MIRROR(Flee, flee);
FT_MIRROR(FollowWaypoints, follow_waypoints);
FT_MIRROR(Wander, wander);
FT_MIRROR(Accelerate, accelerate);
FT_MIRROR(Emit, emit);
FT_MIRROR(Custom, custom);
FT_MIRROR(Area, area);
FT_MIRROR(OnHit, on_hit);
FT_MIRROR(Character, character);
FT_MIRROR(EntitySpec, entity);
FT_MIRROR(JointLimits, joint_limits);
FT_MIRROR(JointMotor, joint_motor);
FT_MIRROR(JointSpring, joint_spring);
FT_MIRROR(Revolute, revolute);
FT_MIRROR(Prismatic, prismatic);
FT_MIRROR(Wheel, wheel);
FT_MIRROR(Distance, distance);
FT_MIRROR(Weld, weld);
FT_MIRROR(Drive, drive);
FT_MIRROR(Pulley, pulley);
FT_MIRROR(Gear, gear);
FT_MIRROR(JointSpec, joint);
FT_MIRROR(Withdraw, withdraw);
FT_MIRROR(Spawn, spawn);
FT_MIRROR(Destroy, destroy);
FT_MIRROR(SetPosition, set_position);
FT_MIRROR(SetVelocity, set_velocity);
FT_MIRROR(SetAngle, set_angle);
FT_MIRROR(SetAngularVelocity, set_angular_velocity);
FT_MIRROR(ApplyImpulse, apply_impulse);
FT_MIRROR(ApplyForce, apply_force);
FT_MIRROR(ApplyTorque, apply_torque);
FT_MIRROR(SetShape, set_shape);
FT_MIRROR(SetMaterial, set_material);
FT_MIRROR(SetFilter, set_filter);
FT_MIRROR(Carve, carve);
FT_MIRROR(Fill, fill);
FT_MIRROR(SetInput, set_input);
FT_MIRROR(SetBehaviors, set_behaviors);
FT_MIRROR(Walk, walk);
FT_MIRROR(Jump, jump);
FT_MIRROR(Drop, drop);
FT_MIRROR(AddJoint, add_joint);
FT_MIRROR(RemoveJoint, remove_joint);
FT_MIRROR(SetJoint, set_joint);
FT_MIRROR(SetProperties, set_properties);
FT_MIRROR(Wake, wake);
FT_MIRROR(SetGravity, set_gravity);
FT_MIRROR(Blast, blast);
FT_MIRROR(KnockBack, knock_back);
FT_MIRROR(CutJump, cut_jump);
FT_MIRROR(Command, command);
FT_MIRROR(Plan, plan);
FT_MIRROR(Receipt, receipt);
FT_MIRROR(EntityState, state);
FT_MIRROR(MassData, mass_data);
FT_MIRROR(JointState, joint_state);
FT_MIRROR(Collision, collision);
FT_MIRROR(Event, event);
FT_MIRROR(GridLevel, grid_level);
FT_MIRROR(StageTimes, stage_times);
FT_MIRROR(StepStats, step_stats);
FT_KIND(clock);
FT_MIRROR(Include, include);
FT_MIRROR(PathPoint, path_point);
FT_MIRROR(Prediction, prediction);
FT_MIRROR(JointPrediction, joint_prediction);
FT_MIRROR(Forecast, forecast);
FT_MIRROR(Approach, approach);
FT_MIRROR(Aim, aim);
FT_MIRROR(QueryFilter, query_filter);
FT_MIRROR(PlacedShape, placed_shape);
FT_MIRROR(Ray, ray);
FT_MIRROR(ShapeCast, shape_cast);
FT_MIRROR(Nearest, nearest);
FT_MIRROR(QueryHit, query_hit);
FT_MIRROR(SolidRun, solid_run);
FT_MIRROR(Window, window);
FT_MIRROR(RepairStats, repair_stats);
FT_MIRROR(Changes, changes);
FT_MIRROR(EventPattern, event_pattern);
FT_MIRROR(Until, until);
FT_MIRROR(Outcome, outcome);
FT_KIND(search);
FT_MIRROR(Rollout, rollout);
FT_KIND(file);
FT_MIRROR(Snapshot, snapshot);
FT_KIND(turn);
FT_MIRROR(Message, message);

#undef FT_MIRROR
#undef FT_KIND

template <class C>
concept Tagged = requires(C c) { c.struct_tag; };

template <class C>
concept OptionalValue = requires(C c) { c.has; };

template <class C>
concept List = requires(C c) { c.items; };

[[nodiscard]] constexpr ft_tag kind_in(ft_tag tag) { return tag >> 16U; }

[[nodiscard]] inline ft_tag tag_at(const void* pointer) {
  ft_tag tag = 0;
  std::memcpy(&tag, pointer, sizeof tag);
  return tag;
}

/// The tag of a struct in an answer. It has the library's size, which a copy in an older program
/// would not have, so in place of a size it holds a mark that is true only at this address.
[[nodiscard]] ft_tag answer_tag(ft_tag own, const void* address);

/// Throws unless `given` is of the same kind as `own`, and of a size that some release gave it.
[[nodiscard]] std::size_t checked_size(ft_tag given, ft_tag own, std::string_view name,
                                       std::size_t least, std::size_t alignment);

/// The size of a `C` in the program that made this tag.
template <class C>
[[nodiscard]] std::size_t size_in(ft_tag tag) {
  const std::size_t least = Tagged<C> ? sizeof(ft_tag) : sizeof(C);
  return checked_size(tag, Kind<C>::tag, Kind<C>::name, least, alignof(C));
}

/// The size of a struct that is only to be read, and so may lie in an answer.
template <Tagged C>
[[nodiscard]] std::size_t size_at(const C* given) {
  const ft_tag tag = tag_at(given);
  return tag == answer_tag(Kind<C>::tag, given) ? sizeof(C) : size_in<C>(tag);
}

}  // namespace foretick::c

#pragma once

// Custom behaviours that use the joint calls of `BehaviorContext`. Each keeps the world's unit of
// length as its first number.

#include "foretick/behavior_context.hpp"

namespace foretick::workloads::custom {

/// Joins itself to what it hits, and now and then lets go.
inline void sticky(BehaviorContext& context) {
  const double unit = context.state().at(0);
  const std::vector<JointState> joints = context.joints();
  if (!joints.empty() && context.random() < 0.05) {
    context.remove_joint(joints.back().id);
  }
  if (joints.size() < 2 && !context.hits().empty()) {
    const Collision& hit = context.hits().front();
    context.add_joint({.a = hit.other,
                       .b = context.self().id,
                       .anchor = hit.point,
                       .break_force = 200 * unit * unit * unit,
                       .kind = context.random() < 0.5 ? JointKind(Weld{}) : Revolute{}});
  }
}

/// Steers its hinges by what it reads of them, lets down bobs on ropes, and tampers with joints
/// that are not its own and may not exist.
inline void rigger(BehaviorContext& context) {
  const double unit = context.state().at(0);
  const double unit_force = unit * unit * unit;
  for (const JointState& joint : context.joints()) {
    context.state().at(1) = joint.force;
    if (std::holds_alternative<Revolute>(context.joint(joint.id).value().kind)) {
      const JointMotor motor{joint.coordinate > 0 ? -2 : 2, 5 * unit_force * unit};
      context.set_joint({.id = joint.id, .kind = Revolute{.motor = motor}});
    }
  }

  const double draw = context.random();
  const auto some_id = 1 + static_cast<JointId>(12 * context.random());
  if (draw < 0.04) {
    const Vec2 here = context.self().position;
    const EntityId bob = context.spawn(
        {.shape = Circle{unit / 4}, .position = {here.x, here.y - unit}, .lifetime_ms = 400});
    context.add_joint(
        {.a = context.self().id, .b = bob, .kind = Distance{.limits = {{0, 1.5 * unit}}}});
  } else if (draw < 0.05) {
    context.remove_joint(some_id);
  } else if (draw < 0.08) {
    context.set_joint({.id = some_id, .collide = context.input("push") > 0});
  }
}

}  // namespace foretick::workloads::custom

#include "state/joint_geometry.hpp"

#include "math/assert.hpp"
#include "state/ranges.hpp"

namespace foretick::detail {

Stances stances_of(const Joint& joint, FindEntity find) {
  const auto stance_of = [&](EntityId id) {
    if (id == 0) {
      return Stance{};
    }
    const EntityView entity = find(id);
    FORETICK_ASSERT(static_cast<bool>(entity));
    return Stance{entity.kinetics->position, entity.kinetics->angle};
  };
  return {stance_of(joint.a), stance_of(joint.b), stance_of(joint.carrier)};
}

Vec2 local_point(const Stance& stance, Vec2 point, const Torus& torus) {
  return unrotate(rotation_of(stance.angle), shortest_offset(torus, point - stance.position));
}

double coordinate_of(const JointDefinition& definition, const Stances& stances,
                     const Torus& torus) {
  const auto& [a, b, carrier] = stances;
  const Vec2 point_a = to_world(a.pose(), definition.anchor_a);
  const Vec2 point_b = to_world(b.pose(), definition.anchor_b);
  const auto way = [&](Vec2 from, Vec2 to) { return shortest_offset(torus, to - from); };

  switch (definition.type) {
    case JointType::prismatic:
    case JointType::wheel:
      return dot(rotate(a.pose().rotation, definition.axis), way(point_a, point_b));
    case JointType::distance:
      return length(way(point_a, point_b));
    case JointType::pulley:
      return length(way(definition.over_a, point_a)) +
             definition.ratio * length(way(definition.over_b, point_b)) - definition.length;
    case JointType::gear:
      return (b.angle - carrier.angle) - definition.ratio * (a.angle - carrier.angle) -
             definition.reference_angle;
    case JointType::revolute:
    case JointType::weld:
    case JointType::drive:
      break;
  }
  return b.angle - a.angle - definition.reference_angle;
}

JointState state_of(JointView view, const Stances& stances, const Torus& torus) {
  const JointDefinition& definition = view.definition();
  const bool drags = definition.type == JointType::drive && definition.has_spring;
  const Vec2 point_b = to_world(stances.b.pose(), definition.anchor_b);
  Vec2 point_a = to_world(stances.a.pose(), drags ? definition.target_point : definition.anchor_a);
  if (torus && definition.type != JointType::pulley) {
    point_a = point_b + shortest_offset(torus, point_a - point_b);
  }
  return {.id = view->id,
          .a = view->a,
          .b = view->b,
          .force = view.stress->force,
          .torque = view.stress->torque,
          .coordinate = coordinate_of(definition, stances, torus),
          .anchor_a = point_a,
          .anchor_b = point_b,
          .profile = definition.digest % id_limit};
}

}  // namespace foretick::detail

#include "state/joint_making.hpp"

#include <algorithm>

#include "math/digest.hpp"
#include "math/range_check.hpp"
#include "state/joint_fields.hpp"
#include "state/ranges.hpp"

namespace foretick::detail {
namespace {

constexpr std::array<const char*, 3> end_fields = {"a", "b", "gear.carrier"};

void check_ends(const std::array<EntityId, 3>& ends) {
  if (ends[1] == 0) {
    throw Error(ErrorCode::invalid_argument, "b", "is needed; only `a` may be the world");
  }
  for (std::size_t i = 0; i < ends.size(); ++i) {
    check_range(end_fields[i], static_cast<double>(ends[i]), 0, static_cast<double>(id_limit - 1));
    if (ends[i] != 0 && std::ranges::count(std::span(ends).first(i), ends[i]) > 0) {
      throw Error(ErrorCode::invalid_argument, end_fields[i],
                  "would join entity " + std::to_string(ends[i]) + " to itself");
    }
  }
}

/// One joint, with its entities where they stand.
class Placing {
 public:
  Placing(Joint joint, JointDefinition definition, FindEntity find, const Torus& torus)
      : joint_(std::move(joint)),
        definition_(std::move(definition)),
        stances_(stances_of(joint_, find)),
        torus_(torus) {}

  void share_anchor(Vec2 point) {
    definition_.anchor_a = in_frame_a(point);
    definition_.anchor_b = local_point(stances_.b, point, torus_);
  }

  /// For a spec without a world anchor.
  void share_local_anchor(const JointSpec& spec) {
    if (definition_.type == JointType::distance || definition_.type == JointType::pulley) {
      return;
    }
    if (!spec.anchor_a) {
      definition_.anchor_a = anchor_b_in_frame_a();
    } else if (!spec.anchor_b) {
      definition_.anchor_b =
          local_point(stances_.b, to_world(stances_.a.pose(), definition_.anchor_a), torus_);
    }
  }

  [[nodiscard]] Joint finish() && {
    resolve_defaults();
    check_resolved(definition_);
    definition_.digest = digest();
    joint_.definition = std::make_shared<const JointDefinition>(std::move(definition_));
    return std::move(joint_);
  }

 private:
  /// The world has no origin to be near to, so its points stay as they are given.
  [[nodiscard]] Vec2 in_frame_a(Vec2 point) const {
    return joint_.a == 0 ? point : local_point(stances_.a, point, torus_);
  }

  [[nodiscard]] Vec2 anchor_b_in_frame_a() const {
    return in_frame_a(to_world(stances_.b.pose(), definition_.anchor_b));
  }

  [[nodiscard]] double coordinate() const { return coordinate_of(definition_, stances_, torus_); }

  /// A gear's and a pulley's coordinates are what is left after these, so each is measured from 0.
  void resolve_defaults() {
    JointDefinition& joint = definition_;
    if (std::isnan(joint.reference_angle)) {
      joint.reference_angle = 0;
      joint.reference_angle =
          joint.type == JointType::gear ? coordinate() : stances_.b.angle - stances_.a.angle;
    }
    if (std::isnan(joint.length)) {
      joint.length = 0;
      joint.length = coordinate();
    }
    if (std::isnan(joint.target)) {
      joint.target = joint.type == JointType::distance ? joint.length : coordinate();
    }
    if (std::isnan(joint.target_point.x)) {
      joint.target_point = anchor_b_in_frame_a();
    }
  }

  [[nodiscard]] std::uint64_t digest() const {
    const JointDefinition& joint = definition_;
    return Digest()
        .add(joint.type, joint.collide, joint.has_limits, joint.has_motor, joint.has_spring)
        .add(joint.anchor_a, joint.anchor_b, joint.reference_angle)
        .add(joint.break_force, joint.break_torque, joint.min, joint.max)
        .add(joint.speed, joint.max_force, joint.hertz, joint.damping_ratio, joint.target)
        .add(joint.given_axis, joint.length, joint.ratio, joint.over_a, joint.over_b)
        .add(joint.max_torque, joint.velocity, joint.angular_velocity, joint.target_point)
        .add(joint.name, joint.user_data)
        .value();
  }

  Joint joint_;
  JointDefinition definition_;
  Stances stances_;
  const Torus& torus_;
};

template <class Value>
std::optional<Value> only_if(bool condition, Value value) {
  return condition ? std::optional(value) : std::nullopt;
}

std::optional<double> if_finite(double value) { return only_if(std::isfinite(value), value); }

JointKind kind_of(const JointDefinition& joint, EntityId carrier) {
  const auto limits =
      only_if(joint.has_limits, JointLimits{if_finite(joint.min), if_finite(joint.max)});
  const auto motor = only_if(joint.has_motor, JointMotor{joint.speed, joint.max_force});
  const auto spring =
      only_if(joint.has_spring, JointSpring{joint.hertz, joint.damping_ratio,
                                            only_if(joint.type != JointType::drive, joint.target)});
  switch (joint.type) {
    case JointType::revolute:
      return Revolute{limits, motor, spring};
    case JointType::prismatic:
      return Prismatic{joint.given_axis, limits, motor, spring};
    case JointType::wheel:
      return Wheel{joint.given_axis, limits, motor, spring};
    case JointType::distance:
      return Distance{joint.length, limits, motor, spring};
    case JointType::weld:
      return Weld{spring};
    case JointType::drive:
      return Drive{.max_force = joint.max_force,
                   .max_torque = joint.max_torque,
                   .velocity = joint.velocity,
                   .angular_velocity = joint.angular_velocity,
                   .target = only_if(joint.has_spring, joint.target_point),
                   .spring = spring};
    case JointType::pulley:
      return Pulley{joint.over_a, joint.over_b, joint.ratio, joint.length};
    case JointType::gear:
      break;
  }
  return Gear{joint.ratio, carrier};
}

EntityId carrier_of(const JointKind& kind) {
  const auto* gear = std::get_if<Gear>(&kind);
  return gear != nullptr ? gear->carrier : 0;
}

}  // namespace

std::array<EntityId, 3> ends_of(const JointSpec& spec) {
  return {spec.a, spec.b, carrier_of(spec.kind)};
}

void check_joint(const JointSpec& spec) {
  check_ends(ends_of(spec));
  std::ignore = first_definition(spec);
}

Joint make_joint(JointId id, const JointSpec& spec, FindEntity find, const Torus& torus) {
  const std::array<EntityId, 3> ends = ends_of(spec);
  check_ends(ends);
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (ends[i] != 0 && !find(ends[i])) {
      throw Error(ErrorCode::not_found, end_fields[i],
                  "there is no entity " + std::to_string(ends[i]));
    }
  }

  Placing placing({id, ends[0], ends[1], ends[2]}, first_definition(spec), find, torus);
  if (spec.anchor) {
    placing.share_anchor(*spec.anchor);
  } else {
    placing.share_local_anchor(spec);
  }
  return std::move(placing).finish();
}

Joint changed_joint(const Joint& joint, const SetJoint& change, FindEntity find,
                    const Torus& torus) {
  JointDefinition definition = *joint.definition;
  set_fields(definition, change);
  const EntityId carrier = change.kind ? carrier_of(*change.kind) : 0;
  if (carrier != 0 && carrier != joint.carrier) {
    throw Error(ErrorCode::invalid_argument, end_fields[2],
                "cannot change; remove the joint, and add another");
  }

  Placing placing(joint, std::move(definition), find, torus);
  if (change.anchor) {
    placing.share_anchor(*change.anchor);
  }
  return std::move(placing).finish();
}

JointSpec spec_of(const Joint& joint) {
  const JointDefinition& definition = *joint.definition;
  return {.id = joint.id,
          .name = definition.name,
          .user_data = definition.user_data,
          .a = joint.a,
          .b = joint.b,
          .anchor_a = definition.anchor_a,
          .anchor_b = definition.anchor_b,
          .reference_angle = definition.reference_angle,
          .collide = definition.collide,
          .break_force = if_finite(definition.break_force),
          .break_torque = if_finite(definition.break_torque),
          .kind = kind_of(definition, joint.carrier)};
}

}  // namespace foretick::detail

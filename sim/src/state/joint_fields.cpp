#include "state/joint_fields.hpp"

#include <algorithm>
#include <array>

#include "math/range_check.hpp"
#include "state/ranges.hpp"

namespace foretick::detail {
namespace {

constexpr double max_joint_span = 16 * max_coordinate;
constexpr double max_joint_ratio = 1e6;
constexpr double max_joint_angle = 16 * max_joint_ratio * max_angle;

[[noreturn]] void refuse_field(const char* field, const std::string& reason) {
  throw Error(ErrorCode::invalid_argument, field, reason);
}

void set_number(double& place, const char* field, std::optional<double> value, double low,
                double high) {
  if (value) {
    check_range(field, *value, low, high);
    place = *value;
  }
}

void set_vector(Vec2& place, const char* field, std::optional<Vec2> value, double limit) {
  if (value) {
    check_range(field, *value, limit);
    place = *value;
  }
}

double coordinate_limit(JointType type) {
  return type == JointType::revolute || type == JointType::weld ? 16 * max_angle : max_joint_span;
}

double length_limit(JointType type) {
  return type == JointType::pulley ? max_joint_ratio * max_joint_span : max_joint_span;
}

/// Sets the fields of one kind.
class KindSetter {
 public:
  explicit KindSetter(JointDefinition& joint) : joint_(joint) {}

  void operator()(const Revolute& kind) const { set_parts(kind); }
  void operator()(const Prismatic& kind) const { set_slider(kind); }
  void operator()(const Wheel& kind) const { set_slider(kind); }
  void operator()(const Weld& kind) const { set_spring(kind.spring); }

  void operator()(const Distance& kind) const {
    set_length(kind.length);
    if (kind.length && joint_.has_spring) {
      joint_.target = *kind.length;
    }
    set_parts(kind);
  }

  void operator()(const Drive& kind) const {
    set_number(joint_.max_force, "max_force", kind.max_force, 0, max_push);
    set_number(joint_.max_torque, "max_torque", kind.max_torque, 0, max_push);
    set_vector(joint_.velocity, "velocity", kind.velocity, max_speed);
    set_number(joint_.angular_velocity, "angular_velocity", kind.angular_velocity, -max_spin,
               max_spin);
    if (kind.spring && kind.spring->target) {
      refuse_field("spring.target", "is not for a drive, which has a `target` point of its own");
    }
    if (kind.spring && !joint_.has_spring) {
      joint_.target_point = {as_made, as_made};
    }
    set_spring(kind.spring);
    if (kind.target && !joint_.has_spring) {
      refuse_field("spring", "is needed with a target");
    }
    set_vector(joint_.target_point, "target", kind.target, max_joint_span);
  }

  void operator()(const Pulley& kind) const {
    set_vector(joint_.over_a, "over_a", kind.over_a, max_coordinate);
    set_vector(joint_.over_b, "over_b", kind.over_b, max_coordinate);
    remeasure_for(kind.ratio, joint_.length);
    set_number(joint_.ratio, "ratio", kind.ratio, 1 / max_joint_ratio, max_joint_ratio);
    set_length(kind.length);
  }

  void operator()(const Gear& kind) const {
    remeasure_for(kind.ratio, joint_.reference_angle);
    set_number(joint_.ratio, "ratio", kind.ratio, -max_joint_ratio, max_joint_ratio);
    if (std::abs(joint_.ratio) < 1 / max_joint_ratio) {
      refuse_field("ratio", "must be at least " + to_text(1 / max_joint_ratio) + " in size, not " +
                                to_text(joint_.ratio));
    }
  }

 private:
  template <class Kind>
  void set_parts(const Kind& kind) const {
    set_limits(kind.limits);
    set_motor(kind.motor);
    set_spring(kind.spring);
  }

  template <class Kind>
  void set_slider(const Kind& kind) const {
    set_vector(joint_.given_axis, "axis", kind.axis, max_joint_span);
    const Vec2 axis = joint_.given_axis;
    const double largest = std::max(std::abs(axis.x), std::abs(axis.y));
    if (largest == 0) {
      refuse_field("axis", "must not be zero");
    }
    joint_.axis = (axis / largest) / length(axis / largest);  // A tiny one's square underflows.
    set_parts(kind);
  }

  /// A new ratio holds from where the entities stand, and does not jerk them to where it would have
  /// brought them.
  void remeasure_for(std::optional<double> ratio, double& zero) const {
    if (ratio && *ratio != joint_.ratio) {
      zero = as_made;
    }
  }

  void set_length(std::optional<double> length) const {
    set_number(joint_.length, "length", length, 0, length_limit(joint_.type));
  }

  void set_limits(const std::optional<JointLimits>& limits) const {
    if (!limits) {
      return;
    }
    const double most = coordinate_limit(joint_.type);
    joint_.has_limits = true;
    set_number(joint_.min, "limits.min", limits->min, -most, most);
    set_number(joint_.max, "limits.max", limits->max,
               joint_.type == JointType::distance ? 0 : -most, most);
    if (joint_.min > joint_.max) {
      refuse_field("limits", "min must not exceed max, but they are " + to_text(joint_.min) +
                                 " and " + to_text(joint_.max));
    }
  }

  void set_motor(const std::optional<JointMotor>& motor) const {
    if (!motor) {
      return;
    }
    const bool turns = joint_.type == JointType::revolute || joint_.type == JointType::wheel;
    const double fastest = turns ? max_spin : max_speed;
    set_number(joint_.speed, "motor.speed", motor->speed, -fastest, fastest);
    set_number(joint_.max_force, "motor.max_force", motor->max_force, 0, max_push);
    if (!motor->max_force && !joint_.has_motor) {
      refuse_field("motor.max_force", "is needed");
    }
    joint_.has_motor = true;
  }

  void set_spring(const std::optional<JointSpring>& spring) const {
    if (!spring) {
      return;
    }
    if (!joint_.has_spring) {
      if (!spring->hertz) {
        refuse_field("spring.hertz", "is needed");
      }
      const bool rests_at_zero = joint_.type == JointType::weld || joint_.type == JointType::drive;
      joint_.target = rests_at_zero ? 0 : as_made;
      joint_.has_spring = true;
    }
    const double most = coordinate_limit(joint_.type);
    set_number(joint_.hertz, "spring.hertz", spring->hertz, 1 / max_coefficient, max_coefficient);
    set_number(joint_.damping_ratio, "spring.damping_ratio", spring->damping_ratio, 0,
               max_coefficient);
    set_number(joint_.target, "spring.target", spring->target, -most, most);
  }

  JointDefinition& joint_;
};

JointType type_of(const JointKind& kind) { return static_cast<JointType>(kind.index()); }

JointDefinition blank_definition(JointType type) {
  JointDefinition joint{.type = type};
  if (type == JointType::prismatic || type == JointType::wheel) {
    joint.given_axis = type == JointType::wheel ? Vec2{0, 1} : Vec2{1, 0};
  }
  return joint;
}

void remove_parts(JointDefinition& joint, const SetJoint& change) {
  if (change.no_limits) {
    joint.has_limits = false;
    joint.min = -infinity;
    joint.max = infinity;
  }
  if (change.no_motor && joint.has_motor) {
    joint.has_motor = false;
    joint.speed = joint.max_force = 0;
  }
  if (change.no_spring) {
    joint.has_spring = false;
    joint.hertz = joint.damping_ratio = joint.target = 0;
    joint.target_point = {};
  }
  if (change.unbreakable) {
    joint.break_force = joint.break_torque = infinity;
  }
}

void set_shared_fields(JointDefinition& joint, const SetJoint& change) {
  if (change.name) {
    check_name("name", *change.name);
    joint.name = *change.name;
  }
  joint.user_data = change.user_data.value_or(joint.user_data);
  joint.collide = change.collide.value_or(joint.collide);

  check_position("anchor", change.anchor.value_or(Vec2{}));
  if (change.anchor && (change.anchor_a || change.anchor_b)) {
    refuse_field("anchor", "cannot be given together with anchor_a or anchor_b");
  }
  set_vector(joint.anchor_a, "anchor_a", change.anchor_a, max_joint_span);
  set_vector(joint.anchor_b, "anchor_b", change.anchor_b, max_joint_span);
  set_number(joint.reference_angle, "reference_angle", change.reference_angle, -max_joint_angle,
             max_joint_angle);
  set_number(joint.break_force, "break_force", change.break_force, 0, max_push);
  set_number(joint.break_torque, "break_torque", change.break_torque, 0, max_push);
}

void set_kind(JointDefinition& joint, const JointKind& kind) {
  within_field(name_of(type_of(kind)), [&] {
    if (type_of(kind) != joint.type) {
      refuse_field("", "does not suit a " + std::string(name_of(joint.type)) +
                           " joint; remove it, and add one of the new kind");
    }
    std::visit(KindSetter(joint), kind);
  });
}

void set_each_field(JointDefinition& joint, const SetJoint& change) {
  remove_parts(joint, change);
  if (change.kind) {
    set_kind(joint, *change.kind);
  }
  set_shared_fields(joint, change);
}

}  // namespace

std::string_view name_of(JointType type) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"revolute", "prismatic", "wheel", "distance", "weld", "drive", "pulley", "gear"});
  static_assert(names.size() == std::variant_size_v<JointKind>);
  return names.at(static_cast<std::size_t>(type));
}

JointDefinition first_definition(const JointSpec& spec) {
  JointDefinition joint = blank_definition(type_of(spec.kind));
  joint.reference_angle = as_made;
  if (joint.type == JointType::distance || joint.type == JointType::pulley) {
    joint.length = as_made;
  }
  if (const auto* pulley = std::get_if<Pulley>(&spec.kind);
      pulley != nullptr && (!pulley->over_a || !pulley->over_b)) {
    refuse_field(pulley->over_a ? "pulley.over_b" : "pulley.over_a", "is needed");
  }
  set_fields(joint,
             {spec.id, spec.name, spec.user_data, spec.anchor, spec.anchor_a, spec.anchor_b,
              spec.reference_angle, spec.collide, spec.break_force, spec.break_torque, spec.kind});
  return joint;
}

void set_fields(JointDefinition& definition, const SetJoint& change) {
  set_each_field(definition, change);
  if (definition.has_spring && definition.velocity != Vec2{}) {
    refuse_field("drive.velocity", "must be zero while a spring pulls toward a target");
  }
}

void check_fields(const SetJoint& change) {
  // The joint that takes the most has all its parts already.
  JointDefinition joint = blank_definition(type_of(change.kind.value_or(JointKind())));
  joint.has_motor = true;
  joint.has_spring = true;
  set_each_field(joint, change);
}

void check_resolved(const JointDefinition& definition) {
  check_range("anchor_a", definition.anchor_a, max_joint_span);
  check_range("anchor_b", definition.anchor_b, max_joint_span);
  check_range("reference_angle", definition.reference_angle, -max_joint_angle, max_joint_angle);
  within_field(name_of(definition.type), [&] {
    const double most = coordinate_limit(definition.type);
    check_range("length", definition.length, 0, length_limit(definition.type));
    check_range("spring.target", definition.target, -most, most);
    check_range("target", definition.target_point, max_joint_span);
  });
}

}  // namespace foretick::detail

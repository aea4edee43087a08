#include "convert/joint_kind.hpp"

#include "convert/presence.hpp"

namespace foretick::io::detail {
namespace {

std::optional<JointLimits> limits_in(const auto& kind) {
  const v1::JointLimits& limits = kind.limits();
  return if_given(kind.has_limits(), JointLimits{if_given(limits.has_min(), limits.min()),
                                                 if_given(limits.has_max(), limits.max())});
}

std::optional<JointMotor> motor_in(const auto& kind) {
  const v1::JointMotor& motor = kind.motor();
  return if_given(kind.has_motor(), JointMotor{if_given(motor.has_speed(), motor.speed()),
                                               if_given(motor.has_max_force(), motor.max_force())});
}

std::optional<JointSpring> spring_in(const auto& kind) {
  const v1::JointSpring& spring = kind.spring();
  return if_given(kind.has_spring(),
                  JointSpring{if_given(spring.has_hertz(), spring.hertz()),
                              if_given(spring.has_damping_ratio(), spring.damping_ratio()),
                              if_given(spring.has_target(), spring.target())});
}

Revolute read_revolute(const v1::Revolute& kind) {
  return {limits_in(kind), motor_in(kind), spring_in(kind)};
}

// `Slider` is `Prismatic` or `Wheel`.
template <class Slider>
Slider read_slider(const auto& kind) {
  return {if_given(kind.has_axis(), from_message(kind.axis())), limits_in(kind), motor_in(kind),
          spring_in(kind)};
}

Distance read_distance(const v1::Distance& kind) {
  return {if_given(kind.has_length(), kind.length()), limits_in(kind), motor_in(kind),
          spring_in(kind)};
}

Drive read_drive(const v1::Drive& kind) {
  return {.max_force = if_given(kind.has_max_force(), kind.max_force()),
          .max_torque = if_given(kind.has_max_torque(), kind.max_torque()),
          .velocity = if_given(kind.has_velocity(), from_message(kind.velocity())),
          .angular_velocity = if_given(kind.has_angular_velocity(), kind.angular_velocity()),
          .target = if_given(kind.has_target(), from_message(kind.target())),
          .spring = spring_in(kind)};
}

Pulley read_pulley(const v1::Pulley& kind) {
  return {.over_a = if_given(kind.has_over_a(), from_message(kind.over_a())),
          .over_b = if_given(kind.has_over_b(), from_message(kind.over_b())),
          .ratio = if_given(kind.has_ratio(), kind.ratio()),
          .length = if_given(kind.has_length(), kind.length())};
}

Gear read_gear(const v1::Gear& kind) {
  return {if_given(kind.has_ratio(), kind.ratio()), kind.carrier()};
}

template <class Holder>
std::optional<JointKind> read_joint_kind(const Holder& message) {
  switch (message.kind_case()) {
    case Holder::kRevolute:
      return read_revolute(message.revolute());
    case Holder::kPrismatic:
      return read_slider<Prismatic>(message.prismatic());
    case Holder::kWheel:
      return read_slider<Wheel>(message.wheel());
    case Holder::kDistance:
      return read_distance(message.distance());
    case Holder::kWeld:
      return Weld{spring_in(message.weld())};
    case Holder::kDrive:
      return read_drive(message.drive());
    case Holder::kPulley:
      return read_pulley(message.pulley());
    case Holder::kGear:
      return read_gear(message.gear());
    case Holder::KIND_NOT_SET:
      break;
  }
  return std::nullopt;
}

void write_spring(const std::optional<JointSpring>& spring, auto& kind) {
  if (spring) {
    v1::JointSpring& written = *kind.mutable_spring();
    set_if_given(spring->hertz, written, &v1::JointSpring::set_hertz);
    set_if_given(spring->damping_ratio, written, &v1::JointSpring::set_damping_ratio);
    set_if_given(spring->target, written, &v1::JointSpring::set_target);
  }
}

void write_limits_motor_and_spring(const auto& kind, auto& message) {
  if (kind.limits) {
    v1::JointLimits& written = *message.mutable_limits();
    set_if_given(kind.limits->min, written, &v1::JointLimits::set_min);
    set_if_given(kind.limits->max, written, &v1::JointLimits::set_max);
  }
  if (kind.motor) {
    v1::JointMotor& written = *message.mutable_motor();
    set_if_given(kind.motor->speed, written, &v1::JointMotor::set_speed);
    set_if_given(kind.motor->max_force, written, &v1::JointMotor::set_max_force);
  }
  write_spring(kind.spring, message);
}

template <class Written>
void write_slider(const auto& kind, Written& written) {
  set_if_given(kind.axis, written, &Written::mutable_axis);
  write_limits_motor_and_spring(kind, written);
}

template <class Holder>
class JointKindWriter {
 public:
  explicit JointKindWriter(Holder& message) : message_(message) {}

  void operator()(const Revolute& kind) {
    write_limits_motor_and_spring(kind, *message_.mutable_revolute());
  }

  void operator()(const Prismatic& kind) { write_slider(kind, *message_.mutable_prismatic()); }
  void operator()(const Wheel& kind) { write_slider(kind, *message_.mutable_wheel()); }
  void operator()(const Weld& kind) { write_spring(kind.spring, *message_.mutable_weld()); }

  void operator()(const Distance& kind) {
    v1::Distance& written = *message_.mutable_distance();
    set_if_given(kind.length, written, &v1::Distance::set_length);
    write_limits_motor_and_spring(kind, written);
  }

  void operator()(const Drive& kind) {
    v1::Drive& written = *message_.mutable_drive();
    set_if_given(kind.max_force, written, &v1::Drive::set_max_force);
    set_if_given(kind.max_torque, written, &v1::Drive::set_max_torque);
    set_if_given(kind.velocity, written, &v1::Drive::mutable_velocity);
    set_if_given(kind.angular_velocity, written, &v1::Drive::set_angular_velocity);
    set_if_given(kind.target, written, &v1::Drive::mutable_target);
    write_spring(kind.spring, written);
  }

  void operator()(const Pulley& kind) {
    v1::Pulley& written = *message_.mutable_pulley();
    set_if_given(kind.over_a, written, &v1::Pulley::mutable_over_a);
    set_if_given(kind.over_b, written, &v1::Pulley::mutable_over_b);
    set_if_given(kind.ratio, written, &v1::Pulley::set_ratio);
    set_if_given(kind.length, written, &v1::Pulley::set_length);
  }

  void operator()(const Gear& kind) {
    v1::Gear& written = *message_.mutable_gear();
    set_if_given(kind.ratio, written, &v1::Gear::set_ratio);
    written.set_carrier(kind.carrier);
  }

 private:
  Holder& message_;
};

}  // namespace

std::optional<JointKind> joint_kind_in(const v1::Joint& message) {
  return read_joint_kind(message);
}

std::optional<JointKind> joint_kind_in(const v1::SetJoint& message) {
  return read_joint_kind(message);
}

void set_joint_kind(const JointKind& kind, v1::Joint& message) {
  std::visit(JointKindWriter(message), kind);
}

void set_joint_kind(const JointKind& kind, v1::SetJoint& message) {
  std::visit(JointKindWriter(message), kind);
}

}  // namespace foretick::io::detail

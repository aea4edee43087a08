#include "convert/joint.hpp"

#include "convert/entity.hpp"
#include "convert/joint_kind.hpp"
#include "convert/presence.hpp"

namespace foretick::io::detail {
namespace {

// These two carry the fields that a joint and a change to one have alike.

void read_frames_and_strength(const auto& message, auto& joint) {
  joint.anchor = if_given(message.has_anchor(), from_message(message.anchor()));
  joint.anchor_a = if_given(message.has_anchor_a(), from_message(message.anchor_a()));
  joint.anchor_b = if_given(message.has_anchor_b(), from_message(message.anchor_b()));
  joint.reference_angle = if_given(message.has_reference_angle(), message.reference_angle());
  joint.break_force = if_given(message.has_break_force(), message.break_force());
  joint.break_torque = if_given(message.has_break_torque(), message.break_torque());
}

template <class Written>
void write_frames_and_strength(const auto& joint, Written& message) {
  set_if_given(joint.anchor, message, &Written::mutable_anchor);
  set_if_given(joint.anchor_a, message, &Written::mutable_anchor_a);
  set_if_given(joint.anchor_b, message, &Written::mutable_anchor_b);
  set_if_given(joint.reference_angle, message, &Written::set_reference_angle);
  set_if_given(joint.break_force, message, &Written::set_break_force);
  set_if_given(joint.break_torque, message, &Written::set_break_torque);
}

}  // namespace

JointSpec from_message(const v1::Joint& message) {
  check_given_id(message.has_id(), message.id());
  const std::optional<JointKind> kind = joint_kind_in(message);
  if (!kind) {
    refuse("", R"(needs a kind, such as "revolute": {}, "distance": {} or "weld": {})");
  }

  JointSpec joint{.id = message.id(),
                  .name = message.name(),
                  .user_data = message.user_data(),
                  .a = message.a(),
                  .b = message.b(),
                  .collide = message.collide(),
                  .kind = *kind};
  read_frames_and_strength(message, joint);
  return joint;
}

v1::Joint to_message(const JointSpec& joint) {
  v1::Joint message;
  if (joint.id != 0) {
    message.set_id(joint.id);
  }
  message.set_name(checked_text("name", joint.name));
  message.set_user_data(joint.user_data);
  message.set_a(joint.a);
  message.set_b(joint.b);
  message.set_collide(joint.collide);
  write_frames_and_strength(joint, message);
  set_joint_kind(joint.kind, message);
  return message;
}

SetJoint from_message(const v1::SetJoint& message) {
  SetJoint change{.id = message.id(),
                  .name = if_given(message.has_name(), message.name()),
                  .user_data = if_given(message.has_user_data(), message.user_data()),
                  .collide = if_given(message.has_collide(), message.collide()),
                  .kind = joint_kind_in(message),
                  .no_limits = message.no_limits(),
                  .no_motor = message.no_motor(),
                  .no_spring = message.no_spring(),
                  .unbreakable = message.unbreakable()};
  read_frames_and_strength(message, change);
  return change;
}

v1::SetJoint to_message(const SetJoint& change) {
  v1::SetJoint message;
  message.set_id(change.id);
  if (change.name) {
    message.set_name(checked_text("name", *change.name));
  }
  set_if_given(change.user_data, message, &v1::SetJoint::set_user_data);
  set_if_given(change.collide, message, &v1::SetJoint::set_collide);
  write_frames_and_strength(change, message);
  if (change.kind) {
    set_joint_kind(*change.kind, message);
  }

  message.set_no_limits(change.no_limits);
  message.set_no_motor(change.no_motor);
  message.set_no_spring(change.no_spring);
  message.set_unbreakable(change.unbreakable);
  return message;
}

}  // namespace foretick::io::detail

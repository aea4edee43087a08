#include "convert/command.hpp"

#include "convert/behavior.hpp"
#include "convert/entity.hpp"
#include "convert/joint.hpp"
#include "convert/kind_use.hpp"
#include "convert/presence.hpp"
#include "convert/properties.hpp"
#include "convert/shape.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

Action read(const v1::SetPosition& action) {
  return SetPosition{action.id(), required("position", action.has_position(), action.position())};
}

Action read(const v1::SetVelocity& action) {
  return SetVelocity{action.id(), required("velocity", action.has_velocity(), action.velocity())};
}

Action read(const v1::ApplyImpulse& action) {
  return ApplyImpulse{action.id(), required("impulse", action.has_impulse(), action.impulse()),
                      if_given(action.has_point(), from_message(action.point()))};
}

Action read(const v1::ApplyForce& action) {
  return ApplyForce{action.id(), required("force", action.has_force(), action.force()),
                    if_given(action.has_point(), from_message(action.point()))};
}

Action read(const v1::SetShape& action, MaskReader& masks) {
  return SetShape{action.id(),
                  within("shape", [&] { return from_message(action.shape(), masks); })};
}

Action read(const v1::SetMaterial& action) {
  return SetMaterial{
      .id = action.id(),
      .mass = if_given(action.has_mass(), action.mass()),
      .density = if_given(action.has_density(), action.density()),
      .restitution = if_given(action.has_restitution(), action.restitution()),
      .friction = if_given(action.has_friction(), action.friction()),
      .rolling_resistance = if_given(action.has_rolling_resistance(), action.rolling_resistance()),
      .surface_speed = if_given(action.has_surface_speed(), action.surface_speed())};
}

Action read(const v1::SetGravity& action) {
  return SetGravity{required("gravity", action.has_gravity(), action.gravity())};
}

Action read(const v1::Blast& action) {
  return Blast{.center = required("center", action.has_center(), action.center()),
               .radius = action.radius(),
               .impulse = action.impulse(),
               .falloff = action.has_falloff() ? action.falloff() : Blast().falloff,
               .layers = if_given(action.has_layers(), from_message(action.layers()))};
}

Action read(const v1::KnockBack& action) {
  return KnockBack{action.id(), required("velocity", action.has_velocity(), action.velocity())};
}

Action read(const v1::SetFilter& action) {
  const SetFilter defaults;
  return SetFilter{
      .id = action.id(),
      .layer = action.has_layer() ? action.layer() : defaults.layer,
      .collides_with = if_given(action.has_collides_with(), from_message(action.collides_with())),
      .group = action.group(),
      .collidable = action.has_collidable() ? action.collidable() : defaults.collidable};
}

Action read(const v1::SetBehaviors& action, const Kinds& kinds, MaskReader& masks) {
  if (!action.has_behaviors()) {
    refuse("behaviors", "is missing; give [] to remove them all");
  }
  return SetBehaviors{action.id(), from_message(action.behaviors(), kinds, masks)};
}

// `Edit` is `Carve` or `Fill`.
template <class Edit>
Action read_disc(const auto& action) {
  return Edit{action.id(), required("center", action.has_center(), action.center()),
              action.radius()};
}

Action read_action(const v1::Command& message, const Kinds& kinds, MaskReader& masks) {
  switch (message.action_case()) {
    case v1::Command::kWithdraw:
      return Withdraw{};
    case v1::Command::kSpawn:
      return Spawn{from_message(message.spawn(), kinds, masks)};
    case v1::Command::kDestroy:
      return Destroy{message.destroy().id()};
    case v1::Command::kSetPosition:
      return read(message.set_position());
    case v1::Command::kSetVelocity:
      return read(message.set_velocity());
    case v1::Command::kSetAngle:
      return SetAngle{message.set_angle().id(), message.set_angle().angle()};
    case v1::Command::kSetAngularVelocity:
      return SetAngularVelocity{message.set_angular_velocity().id(),
                                message.set_angular_velocity().angular_velocity()};
    case v1::Command::kApplyImpulse:
      return read(message.apply_impulse());
    case v1::Command::kApplyForce:
      return read(message.apply_force());
    case v1::Command::kApplyTorque:
      return ApplyTorque{message.apply_torque().id(), message.apply_torque().torque()};
    case v1::Command::kSetShape:
      return read(message.set_shape(), masks);
    case v1::Command::kSetMaterial:
      return read(message.set_material());
    case v1::Command::kSetFilter:
      return read(message.set_filter());
    case v1::Command::kCarve:
      return read_disc<Carve>(message.carve());
    case v1::Command::kFill:
      return read_disc<Fill>(message.fill());
    case v1::Command::kSetInput:
      return SetInput{message.set_input().id(), from_message(message.set_input().values())};
    case v1::Command::kSetBehaviors:
      return read(message.set_behaviors(), kinds, masks);
    case v1::Command::kWalk:
      return Walk{message.walk().id(), message.walk().speed()};
    case v1::Command::kJump:
      return Jump{message.jump().id(), message.jump().speed(), message.jump().in_air()};
    case v1::Command::kDrop:
      return Drop{message.drop().id()};
    case v1::Command::kAddJoint:
      return AddJoint{from_message(message.add_joint())};
    case v1::Command::kRemoveJoint:
      return RemoveJoint{message.remove_joint().id()};
    case v1::Command::kSetJoint:
      return from_message(message.set_joint());
    case v1::Command::kSetProperties:
      return from_message(message.set_properties(), kinds, masks);
    case v1::Command::kWake:
      return Wake{message.wake().id()};
    case v1::Command::kSetGravity:
      return read(message.set_gravity());
    case v1::Command::kBlast:
      return read(message.blast());
    case v1::Command::kKnockBack:
      return read(message.knock_back());
    case v1::Command::kCutJump:
      return CutJump{message.cut_jump().id(), message.cut_jump().speed()};
    case v1::Command::ACTION_NOT_SET:
      break;
  }
  refuse("", R"(needs an action, such as "spawn", "destroy" or "set_velocity")");
}

Command read_command(const v1::Command& message, const Kinds& kinds, MaskReader& masks) {
  const auto* action = v1::Command::descriptor()->FindFieldByNumber(message.action_case());
  return {.tick = if_given(message.has_tick(), message.tick()),
          .source = message.source(),
          .sequence = if_given(message.has_sequence(), message.sequence()),
          .revision = message.revision(),
          .action = within(action != nullptr ? std::string_view(action->name()) : "",
                           [&] { return read_action(message, kinds, masks); })};
}

class ActionWriter {
 public:
  explicit ActionWriter(v1::Command& message) : message_(message) {}

  void operator()(const Withdraw& /*action*/) { message_.mutable_withdraw(); }
  void operator()(const Spawn& action) { *message_.mutable_spawn() = to_message(action.entity); }
  void operator()(const Destroy& action) { message_.mutable_destroy()->set_id(action.id); }

  void operator()(const SetPosition& action) {
    *aimed(message_.mutable_set_position(), action).mutable_position() =
        to_message(action.position);
  }

  void operator()(const SetVelocity& action) {
    *aimed(message_.mutable_set_velocity(), action).mutable_velocity() =
        to_message(action.velocity);
  }

  void operator()(const SetAngle& action) {
    aimed(message_.mutable_set_angle(), action).set_angle(action.angle);
  }

  void operator()(const SetAngularVelocity& action) {
    aimed(message_.mutable_set_angular_velocity(), action)
        .set_angular_velocity(action.angular_velocity);
  }

  void operator()(const ApplyImpulse& action) {
    v1::ApplyImpulse& written = aimed(message_.mutable_apply_impulse(), action);
    *written.mutable_impulse() = to_message(action.impulse);
    if (action.point) {
      *written.mutable_point() = to_message(*action.point);
    }
  }

  void operator()(const ApplyForce& action) {
    v1::ApplyForce& written = aimed(message_.mutable_apply_force(), action);
    *written.mutable_force() = to_message(action.force);
    if (action.point) {
      *written.mutable_point() = to_message(*action.point);
    }
  }

  void operator()(const ApplyTorque& action) {
    aimed(message_.mutable_apply_torque(), action).set_torque(action.torque);
  }

  void operator()(const SetShape& action) {
    *aimed(message_.mutable_set_shape(), action).mutable_shape() = to_message(action.shape);
  }

  void operator()(const SetMaterial& action) {
    v1::SetMaterial& written = aimed(message_.mutable_set_material(), action);
    set_if_given(action.mass, written, &v1::SetMaterial::set_mass);
    set_if_given(action.density, written, &v1::SetMaterial::set_density);
    set_if_given(action.restitution, written, &v1::SetMaterial::set_restitution);
    set_if_given(action.friction, written, &v1::SetMaterial::set_friction);
    set_if_given(action.rolling_resistance, written, &v1::SetMaterial::set_rolling_resistance);
    set_if_given(action.surface_speed, written, &v1::SetMaterial::set_surface_speed);
  }

  void operator()(const SetProperties& action) {
    *message_.mutable_set_properties() = to_message(action);
  }

  void operator()(const Wake& action) { message_.mutable_wake()->set_id(action.id); }

  void operator()(const SetGravity& action) {
    *message_.mutable_set_gravity()->mutable_gravity() = to_message(action.gravity);
  }

  void operator()(const Blast& action) {
    v1::Blast& written = *message_.mutable_blast();
    *written.mutable_center() = to_message(action.center);
    written.set_radius(action.radius);
    written.set_impulse(action.impulse);
    written.set_falloff(action.falloff);
    if (action.layers) {
      *written.mutable_layers() = to_message(*action.layers);
    }
  }

  void operator()(const SetFilter& action) {
    v1::SetFilter& written = aimed(message_.mutable_set_filter(), action);
    written.set_layer(checked_text("layer", action.layer));
    if (action.collides_with) {
      *written.mutable_collides_with() = to_message(*action.collides_with);
    }
    written.set_group(action.group);
    written.set_collidable(action.collidable);
  }

  void operator()(const Carve& action) { write_disc(action, message_.mutable_carve()); }
  void operator()(const Fill& action) { write_disc(action, message_.mutable_fill()); }

  void operator()(const SetInput& action) {
    *aimed(message_.mutable_set_input(), action).mutable_values() = to_message(action.values);
  }

  void operator()(const SetBehaviors& action) {
    *aimed(message_.mutable_set_behaviors(), action).mutable_behaviors() =
        to_message(action.behaviors);
  }

  void operator()(const Walk& action) {
    aimed(message_.mutable_walk(), action).set_speed(action.speed);
  }

  void operator()(const Jump& action) {
    v1::Jump& written = aimed(message_.mutable_jump(), action);
    written.set_speed(action.speed);
    written.set_in_air(action.in_air);
  }

  void operator()(const CutJump& action) {
    aimed(message_.mutable_cut_jump(), action).set_speed(action.speed);
  }

  void operator()(const KnockBack& action) {
    *aimed(message_.mutable_knock_back(), action).mutable_velocity() = to_message(action.velocity);
  }

  void operator()(const Drop& action) { message_.mutable_drop()->set_id(action.id); }

  void operator()(const AddJoint& action) {
    *message_.mutable_add_joint() = to_message(action.joint);
  }

  void operator()(const RemoveJoint& action) { message_.mutable_remove_joint()->set_id(action.id); }
  void operator()(const SetJoint& action) { *message_.mutable_set_joint() = to_message(action); }

 private:
  static void write_disc(const auto& action, auto* written) {
    *aimed(written, action).mutable_center() = to_message(action.center);
    written->set_radius(action.radius);
  }

  // `written`, with the action's target.
  template <class Written>
  static Written& aimed(Written* written, const auto& action) {
    written->set_id(action.id);
    return *written;
  }

  v1::Command& message_;
};

}  // namespace

std::vector<Command> from_message(const CommandMessages& messages, const Kinds& kinds,
                                  MaskReader& masks) {
  KindUse use(kinds);
  for (const v1::Command& message : messages) {
    within("commands", [&] { use.count(message); });
  }
  return convert_each("commands", messages, [&](const v1::Command& message) {
    return read_command(message, kinds, masks);
  });
}

v1::Command to_message(const Command& command) {
  v1::Command message;
  if (command.tick) {
    message.set_tick(*command.tick);
  }
  message.set_source(command.source);
  if (command.sequence) {
    message.set_sequence(*command.sequence);
  }
  message.set_revision(command.revision);
  std::visit(ActionWriter(message), command.action);
  return message;
}

}  // namespace foretick::io::detail

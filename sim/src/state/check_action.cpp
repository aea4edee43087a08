#include <array>
#include <utility>

#include "geometry/shape_pieces.hpp"
#include "math/range_check.hpp"
#include "state/entity_edit.hpp"
#include "state/joint_fields.hpp"
#include "state/joint_making.hpp"
#include "state/parts.hpp"

namespace foretick::detail {
namespace {

void check_id(EntityId id, EntityId limit) {
  if (id == 0 || id >= limit) {
    throw Error(ErrorCode::invalid_argument, "id",
                "must be from 1 to " + std::to_string(limit - 1) + ", not " + std::to_string(id));
  }
}

void check_values(const Destroy& /*action*/) {}
void check_values(const SetPosition& action) { check_position("position", action.position); }
void check_values(const SetVelocity& action) { check_velocity(action.velocity); }
void check_values(const SetAngle& action) { check_angle(action.angle); }
void check_values(const SetAngularVelocity& action) { check_spin(action.angular_velocity); }

void check_values(const ApplyImpulse& action) {
  check_range("impulse", action.impulse, max_push);
  check_position("point", action.point.value_or(Vec2{}));
}

void check_values(const ApplyForce& action) {
  check_range("force", action.force, max_push);
  check_position("point", action.point.value_or(Vec2{}));
}

void check_values(const ApplyTorque& action) {
  check_range("torque", action.torque, -max_push, max_push);
}

void check_values(const SetShape& action) {
  within_field("shape", [&] {
    (void)Geometry(action.shape);
    check_parts(action.shape);
  });
}

void check_values(const SetMaterial& action) {
  check_material(action.mass, action.density, action.restitution, action.friction);
  check_surface(action.rolling_resistance, action.surface_speed);
}

void check_values(const SetFilter& action) {
  check_name("layer", action.layer);
  check_layers("collides_with", action.collides_with);
}

void check_disc(Vec2 center, double radius) {
  check_position("center", center);
  check_range("radius", radius, 0, max_shape_size);
}

void check_values(const Carve& action) { check_disc(action.center, action.radius); }
void check_values(const Fill& action) { check_disc(action.center, action.radius); }

void check_values(const SetInput& action) { check_inputs("values", action.values); }
void check_values(const Walk& action) { check_range("speed", action.speed, -max_speed, max_speed); }
void check_values(const Jump& action) { check_range("speed", action.speed, 0, max_speed); }
void check_values(const Drop& /*action*/) {}
void check_values(const KnockBack& action) { check_velocity(action.velocity); }
void check_values(const CutJump& action) { check_range("speed", action.speed, 0, max_speed); }
void check_values(const Wake& /*action*/) {}

/// It suits every type of motion and all bounds.
constexpr Circle speck{1e-9};

struct Checker {
  void operator()(const Withdraw& /*action*/) const {}

  void operator()(const Spawn& spawn) const {
    checked.target = new_id(spawn.entity.id);
    checked.profile = profiles.profile_for(spawn.entity);
    rules.check_fits(*checked.profile);
    check_kinetics(spawn.entity);
  }

  void operator()(const SetBehaviors& action) const {
    check_id(action.id, id_limit);
    check_bearer({.shape = speck, .behaviors = action.behaviors});
    checked.target = action.id;
  }

  void operator()(const SetProperties& action) const {
    check_id(action.id, id_limit);
    EntitySpec bearer{.shape = speck};
    set_properties(action, bearer);
    check_bearer(bearer);
    checked.target = action.id;
  }

  void operator()(const SetGravity& action) const {
    check_range("gravity", action.gravity, max_acceleration);
    checked.target = world_key;
  }

  void operator()(const Blast& action) const {
    check_disc(action.center, action.radius);
    check_range("impulse", action.impulse, -max_push, max_push);
    check_range("falloff", action.falloff, 0, 1);
    check_layers("layers", action.layers);
    checked.target = world_key;
  }

  void operator()(const AddJoint& action) const {
    checked.target = joint_key(new_id(action.joint.id));
    check_joint(action.joint);
  }

  void operator()(const RemoveJoint& action) const {
    check_id(action.id, id_limit);
    checked.target = joint_key(action.id);
  }

  void operator()(const SetJoint& action) const {
    check_id(action.id, id_limit);
    check_fields(action);
    checked.target = joint_key(action.id);
  }

  template <class Targeted>
  void operator()(const Targeted& action) const {
    check_id(action.id, id_limit);
    check_values(action);
    checked.target = action.id;
  }

  /// Checks an action's fields on an entity that has nothing else.
  void check_bearer(const EntitySpec& bearer) const {
    rules.check_fits(Profile(bearer));
    check_logic_fields(bearer);
  }

  [[nodiscard]] EntityId new_id(EntityId given) const {
    if (given == 0) {
      return default_id;
    }
    check_id(given, first_derived_id);
    return given;
  }

  CheckedAction& checked;
  EntityId default_id;
  const Rules& rules;
  ProfileCache& profiles;
};

}  // namespace

std::string_view name_of(const Action& action) {
  static constexpr auto names = std::to_array<std::string_view>({"withdraw",
                                                                 "spawn",
                                                                 "destroy",
                                                                 "set_position",
                                                                 "set_velocity",
                                                                 "set_angle",
                                                                 "set_angular_velocity",
                                                                 "apply_impulse",
                                                                 "apply_force",
                                                                 "apply_torque",
                                                                 "set_shape",
                                                                 "set_material",
                                                                 "set_filter",
                                                                 "carve",
                                                                 "fill",
                                                                 "set_input",
                                                                 "set_behaviors",
                                                                 "walk",
                                                                 "jump",
                                                                 "drop",
                                                                 "add_joint",
                                                                 "remove_joint",
                                                                 "set_joint",
                                                                 "set_properties",
                                                                 "wake",
                                                                 "set_gravity",
                                                                 "blast",
                                                                 "knock_back",
                                                                 "cut_jump"});
  static_assert(names.size() == std::variant_size_v<Action>);
  return names.at(action.index());
}

CheckedAction check_action(Action action, EntityId default_id, const Rules& rules,
                           ProfileCache& profiles) {
  CheckedAction checked{.action = std::move(action)};
  std::visit(Checker{checked, default_id, rules, profiles}, checked.action);
  return checked;
}

}  // namespace foretick::detail

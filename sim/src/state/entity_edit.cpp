#include "state/entity_edit.hpp"

#include <utility>

#include "foretick/error.hpp"
#include "geometry/pixel_grid.hpp"
#include "math/assert.hpp"
#include "state/gait_actions.hpp"

namespace foretick::detail {
namespace {

/// From an entity's centre of mass to `point`.
Vec2 arm_to(const std::optional<Vec2>& point, const Entity& entity) {
  if (!point) {
    return {};
  }
  const EntityView view{&entity.identity, &entity.kinetics};
  return *point - to_world(pose_of(view), view.profile().measures().centroid);
}

/// Takes from an entity what its new type of motion cannot have.
void fit_to_motion(Entity& entity) {
  const Motion motion = entity.identity.profile->motion;
  Kinetics& kinetics = entity.kinetics;
  if (motion == Motion::fixed) {
    kinetics.velocity = {};
  }
  if (motion == Motion::fixed || motion == Motion::character) {
    kinetics.spin = 0;
  }
}

template <class Value>
void set_if_given(Value& field, const std::optional<Value>& given) {
  field = given.value_or(field);
}

template <class Value>
void set_or_take_away(std::optional<Value>& field, const std::optional<Value>& given, bool takes) {
  if (given || takes) {
    field = given;
  }
}

class Editor {
 public:
  explicit Editor(const Editing& editing) : editing_(editing), rules_(editing.rules) {}

  template <class Edit>
  bool operator()(const Edit& action) const {
    if constexpr (requires { edit(action, editing_.entity); }) {
      return edit(action, editing_.entity);
    }
    FORETICK_ASSERT(false);
    return false;
  }

 private:
  static Motion motion_of(const Entity& entity) { return entity.identity.profile->motion; }

  // Each `edit` returns whether the action applies to an entity of this motion type.

  static bool edit(const SetPosition& action, Entity& entity) {
    entity.kinetics.position = action.position;
    return true;
  }

  static bool edit(const SetAngle& action, Entity& entity) {
    entity.kinetics.angle = action.angle;
    return true;
  }

  bool edit(const SetVelocity& action, Entity& entity) const {
    const Vec2 before = std::exchange(entity.kinetics.velocity, action.velocity);
    if (motion_of(entity) == Motion::character) {
      throw_gait(editing_.logic().gait, before, action.velocity,
                 gravity_on(*entity.identity.profile, rules_));
    }
    return motion_of(entity) != Motion::fixed;
  }

  static bool edit(const SetAngularVelocity& action, Entity& entity) {
    entity.kinetics.spin = action.angular_velocity;
    return motion_of(entity) != Motion::fixed && motion_of(entity) != Motion::character;
  }

  static bool edit(const ApplyImpulse& action, Entity& entity) {
    const Profile& profile = *entity.identity.profile;
    Kinetics& kinetics = entity.kinetics;
    kinetics.spin += profile.inverse_inertia * cross(arm_to(action.point, entity), action.impulse);
    kinetics.velocity += profile.inverse_mass * action.impulse;
    check_velocity(kinetics.velocity);
    check_spin(kinetics.spin);
    return motion_of(entity) == Motion::dynamic;
  }

  bool edit(const ApplyForce& action, Entity& entity) const {
    return add_load(entity, action.force, cross(arm_to(action.point, entity), action.force));
  }

  bool edit(const ApplyTorque& action, Entity& entity) const {
    return add_load(entity, {}, action.torque);
  }

  bool edit(const SetShape& action, Entity& entity) const {
    return edit_profile(entity, [&](EntitySpec& spec) { spec.shape = action.shape; });
  }

  bool edit(const SetMaterial& action, Entity& entity) const {
    return edit_profile(entity, [&](EntitySpec& spec) {
      if (action.mass || action.density) {
        spec.mass = action.mass;
      }
      spec.density = action.density.value_or(spec.density);
      spec.restitution = action.restitution.value_or(spec.restitution);
      spec.friction = action.friction.value_or(spec.friction);
      spec.rolling_resistance = action.rolling_resistance.value_or(spec.rolling_resistance);
      spec.surface_speed = action.surface_speed.value_or(spec.surface_speed);
    });
  }

  bool edit(const SetFilter& action, Entity& entity) const {
    return edit_profile(entity, [&](EntitySpec& spec) {
      spec.layer = action.layer;
      spec.collides_with = action.collides_with;
      spec.group = action.group;
      spec.collidable = action.collidable;
    });
  }

  bool edit(const SetProperties& action, Entity& entity) const {
    const Motion old_motion = motion_of(entity);
    edit_profile(entity, [&](EntitySpec& spec) { set_properties(action, spec); });
    entity.identity.user_data = action.user_data.value_or(entity.identity.user_data);

    LogicState& logic = editing_.logic();
    if (motion_of(entity) != old_motion) {
      fit_to_motion(entity);
      logic.gait = {};
    }
    if (action.character && motion_of(entity) == Motion::character) {
      logic.gait.walk = action.character->walk;
    }
    if (action.lifetime_ms || action.no_lifetime) {
      logic.expires = expiry_of(action.lifetime_ms, editing_.tick, rules_.settings.tick_rate);
    }
    return true;
  }

  bool edit(const Wake& /*action*/, Entity& entity) const {
    entity.kinetics.calm_ticks = 0;
    editing_.logic().alarms.clear();
    return true;
  }

  bool edit(const SetInput& action, Entity& /*entity*/) const {
    LogicState& logic = editing_.logic();
    Inputs inputs = logic.inputs;
    for (const auto& [name, value] : action.values) {
      inputs[name] = value;
    }
    check_inputs("values", inputs);
    logic.inputs = std::move(inputs);
    logic.alarms.clear();
    return true;
  }

  bool edit(const SetBehaviors& action, Entity& entity) const {
    edit_profile(entity, [&](EntitySpec& spec) { spec.behaviors = action.behaviors; });
    start_behaviors(editing_.logic(), action.behaviors, editing_.tick);
    return true;
  }

  bool edit(const Walk& action, Entity& entity) const {
    return edit_gait(entity, [&](Gait& gait) { gait.walk = action.speed; });
  }

  /// Only its turn shows whether it can jump, or drop.
  bool edit(const Jump& action, Entity& entity) const {
    return edit_gait(entity, [&](Gait& gait) {
      gait.jump = action.speed;
      gait.jumps_in_air = action.in_air;
      gait.is_commanded = true;
    });
  }

  bool edit(const Drop& /*action*/, Entity& entity) const {
    return edit_gait(entity, [](Gait& gait) { gait.drop = gait.is_commanded = true; });
  }

  bool edit(const KnockBack& action, Entity& entity) const {
    return motion_of(entity) == Motion::character &&
           knock_back(editing_.logic().gait, entity.kinetics.velocity, action.velocity,
                      gravity_on(*entity.identity.profile, rules_));
  }

  bool edit(const CutJump& action, Entity& entity) const {
    return motion_of(entity) == Motion::character &&
           cut_jump(editing_.logic().gait, entity.kinetics.velocity, action.speed,
                    gravity_on(*entity.identity.profile, rules_));
  }

  bool edit(const Carve& action, Entity& entity) const {
    return paint(entity, action.center, action.radius, false);
  }

  bool edit(const Fill& action, Entity& entity) const {
    return paint(entity, action.center, action.radius, true);
  }

  /// A disc that changes no pixel leaves the entity its profile.
  bool paint(Entity& entity, Vec2 center, double radius, bool solid) const {
    const EntityView view{&entity.identity, &entity.kinetics};
    const PixelGrid* grid = view.profile().geometry.pixels();
    if (grid == nullptr) {
      throw Error(ErrorCode::invalid_argument, "id",
                  "entity " + std::to_string(entity.identity.id) + " is not a mask");
    }

    const Bitmap bitmap = grid->painted(to_local(pose_of(view), center), radius, solid);
    if (bitmap.solid_count() != grid->tree().summary().count) {
      edit_profile(entity, [&](EntitySpec& spec) { std::get<Mask>(spec.shape).bitmap = bitmap; });
    }
    return true;
  }

  bool edit_gait(const Entity& entity, FunctionRef<void(Gait&)> change) const {
    if (motion_of(entity) != Motion::character) {
      throw Error(ErrorCode::invalid_argument, "id",
                  "entity " + std::to_string(entity.identity.id) + " is not a character");
    }
    change(editing_.logic().gait);
    return true;
  }

  [[nodiscard]] bool add_load(const Entity& entity, Vec2 force, double torque) const {
    if (motion_of(entity) != Motion::dynamic) {
      return false;
    }
    const Profile& profile = *entity.identity.profile;
    check_velocity(rules_.dt * profile.inverse_mass * force);
    check_spin(rules_.dt * profile.inverse_inertia * torque);
    editing_.loads.push_back({entity.identity.id, force, torque});
    return true;
  }

  bool edit_profile(Entity& entity, FunctionRef<void(EntitySpec&)> change) const {
    EntitySpec spec = entity.identity.profile->describe();
    change(spec);
    entity.identity.profile = std::make_shared<const Profile>(spec);
    rules_.check_fits(*entity.identity.profile);
    return true;
  }

  const Editing& editing_;
  const Rules& rules_;
};

}  // namespace

bool edit_entity(const Action& action, const Editing& editing) {
  return std::visit(Editor(editing), action);
}

std::optional<Entity> edited(EntityView original, const Action& action, const Rules& rules,
                             Tick tick, std::vector<Load>& loads) {
  Entity entity = *original.copy();
  std::optional<LogicState> logic;
  const auto open_logic = [&]() -> LogicState& {
    return logic ? *logic : logic.emplace(logic_state_of(entity.identity));
  };
  if (!edit_entity(action, {entity, open_logic, loads, rules, tick})) {
    return std::nullopt;
  }
  if (logic) {
    set_logic_state(entity.identity, std::move(*logic));
  }
  return entity;
}

void set_properties(const SetProperties& action, EntitySpec& spec) {
  set_if_given(spec.motion, action.motion);
  set_if_given(spec.gravity_scale, action.gravity_scale);
  set_if_given(spec.linear_damping, action.linear_damping);
  set_if_given(spec.angular_damping, action.angular_damping);
  set_if_given(spec.fixed_rotation, action.fixed_rotation);
  set_if_given(spec.sensor, action.sensor);
  set_if_given(spec.on_hit, action.on_hit);
  set_if_given(spec.character, action.character);
  set_or_take_away(spec.one_way, action.one_way, action.no_one_way);
  set_or_take_away(spec.lifetime_ms, action.lifetime_ms, action.no_lifetime);
  set_or_take_away(spec.impact_threshold, action.impact_threshold, action.no_impact_threshold);
}

}  // namespace foretick::detail

#include <algorithm>
#include <utility>

#include "foretick/error.hpp"
#include "geometry/pixel_grid.hpp"
#include "math/stop.hpp"
#include "state/action.hpp"
#include "state/joint_action.hpp"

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

bool edit_gait(Entity& entity, FunctionRef<void(Gait&)> change) {
  if (entity.identity.profile->motion != Motion::character) {
    throw Error(ErrorCode::invalid_argument, "id",
                "entity " + std::to_string(entity.identity.id) + " is not a character");
  }
  LogicState logic = logic_state_of(entity.identity);
  change(logic.gait);
  set_logic_state(entity.identity, std::move(logic));
  return true;
}

class Performer {
 public:
  Performer(const CheckedAction& checked, const Rules& rules, Draft& draft,
            std::vector<Load>& loads)
      : checked_(checked), rules_(rules), draft_(draft), loads_(loads) {}

  void operator()(const Withdraw& /*action*/) const {}

  void operator()(const Spawn& action) const {
    if (draft_.find(checked_.target)) {
      throw Error(ErrorCode::already_exists, "id",
                  "there is already an entity " + std::to_string(checked_.target));
    }
    draft_.put(make_entity(checked_.target, action.entity, checked_.profile, draft_.base().tick,
                           rules_.settings.tick_rate));
  }

  void operator()(const Destroy& /*action*/) const {
    destroy_now(target().identity.id, Cause::command, draft_, loads_);
  }

  void operator()(const AddJoint& /*action*/) const { perform_on_joint(checked_, rules_, draft_); }
  void operator()(const SetJoint& /*action*/) const { perform_on_joint(checked_, rules_, draft_); }

  void operator()(const RemoveJoint& /*action*/) const {
    perform_on_joint(checked_, rules_, draft_);
  }

  template <class Edit>
  void operator()(const Edit& action) const {
    Entity entity = target();
    if (edit(action, entity)) {
      draft_.put(std::move(entity));
    }
  }

 private:
  [[nodiscard]] Entity target() const {
    const EntityView entity = draft_.find(checked_.target);
    if (!entity) {
      throw_no_such_entity(checked_.target);
    }
    return *entity.copy();
  }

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

  static bool edit(const SetVelocity& action, Entity& entity) {
    set_velocity(entity, action.velocity);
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

  static bool edit(const SetInput& action, Entity& entity) {
    LogicState logic = logic_state_of(entity.identity);
    for (const auto& [name, value] : action.values) {
      logic.inputs[name] = value;
    }
    check_inputs("values", logic.inputs);
    set_logic_state(entity.identity, std::move(logic));
    return true;
  }

  bool edit(const SetBehaviors& action, Entity& entity) const {
    edit_profile(entity, [&](EntitySpec& spec) { spec.behaviors = action.behaviors; });
    LogicState logic = logic_state_of(entity.identity);
    start_behaviors(logic, action.behaviors, draft_.base().tick);
    set_logic_state(entity.identity, std::move(logic));
    return true;
  }

  static bool edit(const Walk& action, Entity& entity) {
    return edit_gait(entity, [&](Gait& gait) { gait.walk = action.speed; });
  }

  static bool edit(const Jump& action, Entity& entity) {
    return edit_gait(entity, [&](Gait& gait) { gait.jump = action.speed; });
  }

  static bool edit(const Drop& /*action*/, Entity& entity) {
    return edit_gait(entity, [](Gait& gait) { gait.drop = true; });
  }

  bool edit(const Carve& action, Entity& entity) const {
    return paint(entity, action.center, action.radius, false);
  }

  bool edit(const Fill& action, Entity& entity) const {
    return paint(entity, action.center, action.radius, true);
  }

  /// A disc that changes no pixel leaves the entity alone, and so wakes nothing. Static terrain is
  /// put in place here, so that what sleeps on it far from the disc sleeps on.
  bool paint(Entity& entity, Vec2 center, double radius, bool solid) const {
    const EntityView view{&entity.identity, &entity.kinetics};
    const PixelGrid* grid = view.profile().geometry.pixels();
    if (grid == nullptr) {
      throw Error(ErrorCode::invalid_argument, "id",
                  "entity " + std::to_string(checked_.target) + " is not a mask");
    }

    const Bitmap bitmap = grid->painted(to_local(pose_of(view), center), radius, solid);
    if (bitmap.solid_count() == grid->tree().summary().count) {
      return false;
    }
    const double reach = radius + grid->pixel_size();
    edit_profile(entity, [&](EntitySpec& spec) { std::get<Mask>(spec.shape).bitmap = bitmap; });
    if (motion_of(entity) != Motion::fixed) {
      return true;
    }

    entity.kinetics.dormant = false;
    draft_.put_quietly(entity);
    wake_sleepers_near(*entity.identity.profile, center, reach);
    return false;
  }

  /// Of those that lean on the target.
  void wake_sleepers_near(const Profile& terrain, Vec2 center, double reach) const {
    draft_.base().for_each_contact_of(checked_.target, [&](const Contact& contact) {
      const EntityView other = draft_.find(partner_in(contact, checked_.target));
      if (!other || !other.kinetics->dormant || !is_solid_pair(terrain, other.profile())) {
        return;
      }
      // Half a thickness is the furthest that a body can be from what it is in contact with.
      const Measures& measures = other.profile().measures();
      const Vec2 offset = to_world(pose_of(other), measures.centroid) - center;
      if (length(shortest_offset(rules_.torus, offset)) <=
          reach + measures.reach + measures.thickness / 2) {
        draft_.put(*other.copy());
      }
    });
  }

  [[nodiscard]] bool add_load(const Entity& entity, Vec2 force, double torque) const {
    if (motion_of(entity) != Motion::dynamic) {
      return false;
    }
    const Profile& profile = *entity.identity.profile;
    check_velocity(rules_.dt * profile.inverse_mass * force);
    check_spin(rules_.dt * profile.inverse_inertia * torque);
    loads_.push_back({entity.identity.id, force, torque});
    return true;
  }

  bool edit_profile(Entity& entity, FunctionRef<void(EntitySpec&)> change) const {
    EntitySpec spec = entity.identity.profile->describe();
    change(spec);
    entity.identity.profile = std::make_shared<const Profile>(spec);
    rules_.check_fits(*entity.identity.profile);
    return true;
  }

  const CheckedAction& checked_;
  const Rules& rules_;
  Draft& draft_;
  std::vector<Load>& loads_;
};

}  // namespace

void perform(const CheckedAction& checked, const Rules& rules, Draft& draft,
             std::vector<Load>& loads) {
  std::visit(Performer(checked, rules, draft, loads), checked.action);
}

void perform_or_skip(const CheckedAction& checked, const Rules& rules, Draft& draft,
                     std::vector<Load>& loads) {
  if (std::holds_alternative<Withdraw>(checked.action)) {
    return;
  }
  poll_stop();
  if (is_joint_key(checked.target)) {
    perform_on_joint_or_skip(checked, rules, draft);
    return;
  }
  const auto skip = [&](Cause cause) {
    draft.notify({.type = EventType::skipped, .cause = cause, .a = checked.target});
  };

  const auto* spawn = std::get_if<Spawn>(&checked.action);
  if (static_cast<bool>(draft.find(checked.target)) == (spawn != nullptr)) {
    skip(spawn != nullptr ? Cause::id_taken : Cause::target_missing);
    return;
  }
  try {
    perform(checked, rules, draft, loads);
  } catch (const Error&) {
    skip(Cause::unsuitable);
  }
  if (spawn != nullptr) {
    draft.notify({.type = EventType::spawn, .a = checked.target, .point = spawn->entity.position});
  }
}

void remove_and_report(EntityId id, Cause cause, Draft& draft,
                       FunctionRef<void(const Event&)> report) {
  const Vec2 position = draft.find(id).kinetics->position;
  report({.type = EventType::destroy, .cause = cause, .a = id, .point = position});
  for (const IdPair ended : draft.remove(id)) {
    if (!is_wall(ended.b)) {
      report({.type = EventType::end, .a = ended.a, .b = ended.b});
    }
  }
}

void destroy_now(EntityId id, Cause cause, Draft& draft, std::vector<Load>& loads) {
  remove_and_report(id, cause, draft, [&](const Event& event) { draft.notify(event); });
  std::erase_if(loads, [&](const Load& load) { return load.id == id; });
}

void set_velocity(Entity& entity, Vec2 velocity) {
  entity.kinetics.velocity = velocity;
  if (entity.identity.profile->motion == Motion::character) {
    edit_gait(entity, [](Gait& gait) {
      gait.grounded = false;
      gait.steering = 0;
    });
  }
}

void throw_no_such_entity(EntityId id) {
  throw Error(ErrorCode::not_found, "id", "there is no entity " + std::to_string(id));
}

}  // namespace foretick::detail

#include "world/perform_action.hpp"

#include <utility>

#include "behavior/blast.hpp"
#include "foretick/error.hpp"
#include "geometry/pixel_grid.hpp"
#include "math/stop.hpp"
#include "state/entity_edit.hpp"
#include "state/joint_action.hpp"

namespace foretick::detail {
namespace {

void report_skip(EntityId id, Cause cause, Draft& draft) {
  draft.notify({.type = EventType::skipped, .cause = cause, .a = id});
}

class Performer {
 public:
  Performer(const CheckedAction& checked, const Rules& rules, Draft& draft,
            std::vector<Load>& loads)
      : checked_(checked), rules_(draft.base().rules(rules)), draft_(draft), loads_(loads) {}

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
    destroy_now(target().identity->id, Cause::command, draft_, loads_);
  }

  void operator()(const AddJoint& /*action*/) const { perform_on_joint(checked_, rules_, draft_); }
  void operator()(const SetJoint& /*action*/) const { perform_on_joint(checked_, rules_, draft_); }

  void operator()(const RemoveJoint& /*action*/) const {
    perform_on_joint(checked_, rules_, draft_);
  }

  void operator()(const Carve& action) const { paint(action.center, action.radius); }
  void operator()(const Fill& action) const { paint(action.center, action.radius); }
  void operator()(const Blast& action) const { set_off(action, rules_, draft_); }

  void operator()(const SetGravity& action) const {
    if (action.gravity == rules_.settings.gravity) {
      return;
    }
    Settings settings = rules_.settings;
    settings.gravity = action.gravity;
    draft_.amend_rules(std::make_shared<const Rules>(settings, rules_.behaviors));
    wake_what_has_weight();
  }

  template <class Edit>
  void operator()(const Edit& /*action*/) const {
    if (std::optional<Entity> entity = edited_target()) {
      replace_entity(std::move(*entity), draft_);
    } else {
      report_skip(checked_.target, Cause::unsuitable, draft_);
    }
  }

 private:
  [[nodiscard]] EntityView target() const {
    const EntityView entity = draft_.find(checked_.target);
    if (!entity) {
      throw_no_such_entity(checked_.target);
    }
    return entity;
  }

  [[nodiscard]] std::optional<Entity> edited_target() const {
    return edited(target(), checked_.action, rules_, draft_.base().tick, loads_);
  }

  /// A disc that changes no pixel wakes nothing, and what sleeps on static terrain far from the
  /// disc sleeps on.
  void paint(Vec2 center, double radius) const {
    Entity entity = *edited_target();
    const Profile& profile = *entity.identity.profile;
    if (&profile == &target().profile()) {
      return;
    }
    if (profile.motion != Motion::fixed) {
      draft_.put(std::move(entity));
      return;
    }

    entity.kinetics.dormant = false;
    draft_.put_quietly(entity);
    wake_sleepers_near(profile, center, radius + profile.geometry.pixels()->pixel_size());
  }

  /// Of those that lean on the target.
  void wake_sleepers_near(const Profile& terrain, Vec2 center, double reach) const {
    draft_.base().for_each_contact_of(checked_.target, [&](const Contact& contact) {
      const EntityView other = draft_.find(partner_in(contact, checked_.target));
      if (!other || !other.kinetics->dormant || is_sensed(contact) ||
          !is_solid_pair(terrain, other.profile())) {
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

  /// What was about to sleep must be calm anew.
  void wake_what_has_weight() const {
    const auto wake = [&](EntityId id) {
      poll_stop();
      const EntityView entity = draft_.find(id);
      if (entity && entity.profile().motion == Motion::dynamic &&
          entity.profile().gravity_scale != 0 &&
          (entity.kinetics->dormant || entity.kinetics->calm_ticks > 0)) {
        draft_.put(*entity.copy());
      }
    };
    // Whatever else the draft holds has been woken already.
    for (const Table* table : {draft_.base().awake.get(), draft_.base().asleep.get()}) {
      for (const Identity& identity : *table->roster) {
        wake(identity.id);
      }
    }
  }

  const CheckedAction& checked_;
  const Rules& rules_;  // Until they are amended.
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
  poll_stop();
  if (checked.target == 0 || checked.target == world_key) {
    perform(checked, rules, draft, loads);
    return;
  }
  if (is_joint_key(checked.target)) {
    perform_on_joint_or_skip(checked, rules, draft);
    return;
  }

  const auto* spawn = std::get_if<Spawn>(&checked.action);
  if (static_cast<bool>(draft.find(checked.target)) == (spawn != nullptr)) {
    report_skip(checked.target, spawn != nullptr ? Cause::id_taken : Cause::target_missing, draft);
    return;
  }
  try {
    perform(checked, rules, draft, loads);
  } catch (const Error&) {
    report_skip(checked.target, Cause::unsuitable, draft);
  }
  if (spawn != nullptr) {
    draft.notify({.type = EventType::spawn, .a = checked.target, .point = spawn->entity.position});
  }
}

}  // namespace foretick::detail

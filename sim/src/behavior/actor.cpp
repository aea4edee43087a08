#include "behavior/actor.hpp"

#include "foretick/error.hpp"
#include "state/entity_edit.hpp"
#include "state/flood.hpp"
#include "state/gait_actions.hpp"

namespace foretick::detail {
namespace {

/// The shots of a volley start alike, and a logic state is larger than all the rest of an entity.
void share_logic_if_alike(const Identity& elder, Identity& younger) {
  if (elder.logic && younger.logic && elder.logic->digest == younger.logic->digest) {
    younger.logic = elder.logic;
  }
}

}  // namespace

void Deeds::clear() {
  changed.clear();
  destroyed.clear();
  children.clear();
  joint_actions.clear();
  shoves.clear();
  events.clear();
  letters.clear();
  loads.clear();
  bumps.clear();
  reads.clear();
  links.clear();
}

Actor::Actor(EntityView entity, const Stage& given, const Draft& commanded, Deeds& output,
             Births& births)
    : stage(given),
      deeds(output),
      lookout(entity.identity->id, given.scenery, given.rules, output.reads),
      self(*entity.copy()),
      logic(logic_state_of(*entity.identity)),
      original_(entity),
      commanded_(commanded),
      births_(births) {}

void Actor::act() {
  take_messages();
  run_behaviors();
  if (end != Cause::none) {
    deeds.destroyed.emplace_back(id(), end);
    return;
  }
  if (profile().motion == Motion::character) {
    walk(*this);
  }

  logic.inbox.clear();
  logic.news = {};
  set_logic_state(self.identity, std::move(logic));
  if (!identical(original_, {&self.identity, &self.kinetics})) {
    deeds.changed.push_back(std::move(self));
  }
}

void Actor::take_messages() {
  for (const Message& message : logic.inbox) {
    if (message.type == MessageType::destroy) {
      end = Cause::message;
    } else if (message.type == MessageType::impulse && profile().motion == Motion::dynamic) {
      self.kinetics.velocity =
          clamped_velocity(self.kinetics.velocity + profile().inverse_mass * message.impulse);
    }
  }
}

void Actor::run_behaviors() {
  if (has_news(logic)) {
    logic.alarms.clear();
  }
  std::ranges::replace_if(
      logic.alarms, [&](Tick alarm) { return alarm <= stage.tick; }, 0);

  // A behaviour may give its entity a new profile, so they are read from the old one.
  for (behavior = 0; behavior < logic.states.size() && end == Cause::none; ++behavior) {
    if (logic.alarms.empty() || logic.alarms[behavior] == 0) {
      run_behavior(original_.profile().script->behaviors[behavior], *this);
    }
  }

  if (std::ranges::all_of(logic.alarms, [](Tick alarm) { return alarm == 0; })) {
    logic.alarms.clear();
  }
  if (next_behaviors_) {
    try_to_edit(std::move(*next_behaviors_), stage.tick + 1);
  }
}

void Actor::sleep_until(Tick tick) {
  logic.alarms.resize(logic.states.size());
  logic.alarms[behavior] = tick > stage.tick + 1 ? tick : 0;
}

void Actor::edit(const Action& action) {
  if (const auto* behaviors = std::get_if<SetBehaviors>(&action)) {
    next_behaviors_ = *behaviors;
  } else {
    try_to_edit(action, stage.tick);
  }
}

void Actor::try_to_edit(const Action& action, Tick tick) {
  Entity changed = self;
  const auto open_logic = [this]() -> LogicState& { return logic; };
  bool suits = false;
  try {
    suits = edit_entity(action, {changed, open_logic, deeds.loads, stage.rules, tick});
  } catch (const Error& error) {
    if (error.code() == ErrorCode::cancelled) {
      throw;
    }
  }

  if (suits) {
    self = std::move(changed);
  } else {
    deeds.events.push_back({.type = EventType::skipped, .cause = Cause::unsuitable, .a = id()});
  }
}

void Actor::set_velocity(Vec2 velocity) {
  if (profile().motion == Motion::character) {
    throw_gait(logic.gait, self.kinetics.velocity, velocity, gravity_on(profile(), stage.rules));
  }
  if (profile().motion != Motion::fixed) {
    self.kinetics.velocity = velocity;
  }
}

std::optional<Vec2> Actor::offset_to(const Target& target) {
  const Vec2 here = self.kinetics.position;
  const double range = target.range.value_or(infinity);
  EntityId wanted = target.id;
  if (wanted == 0) {
    const QueryFilter filter{.layers = {{target.layer}}, .sensors = true, .non_collidable = true};
    const std::vector<QueryHit> hits = lookout.nearest({here, 1, range}, filter);
    wanted = hits.empty() ? 0 : hits.front().id;
  }

  const EntityView other = lookout.find(wanted);
  if (!other) {
    return std::nullopt;
  }
  const Vec2 offset = shortest_offset(stage.rules.torus, other.kinetics->position - here);
  return target.id == 0 || length(offset) <= range ? std::optional(offset) : std::nullopt;
}

std::optional<Kinetics> Actor::foresee_platform() const {
  const EntityId ground = logic.gait.ground;
  const EntityView platform = logic.gait.grounded ? commanded_.find(ground) : EntityView{};
  constexpr int most_riders = 8;
  const Motion motion = platform ? platform.profile().motion : Motion::fixed;
  if ((motion != Motion::kinematic && motion != Motion::character) || riders_ == most_riders ||
      contacts_between(commanded_.base().live_contacts->items(),
                       {std::min(id(), ground), std::max(id(), ground)})
          .empty()) {
    return std::nullopt;
  }
  if (!platform.profile().acts) {
    return *platform.kinetics;
  }

  // Turns are taken in parallel, so the platform's is rehearsed here and thrown away.
  Deeds rehearsal;
  Births births;
  Actor bearer(platform, stage, commanded_, rehearsal, births);
  bearer.riders_ = riders_ + 1;
  bearer.act();

  Kinetics motion_now =
      rehearsal.changed.empty() ? *platform.kinetics : rehearsal.changed.front().kinetics;
  for (const Load& load : rehearsal.loads) {
    if (load.id == ground && load.path) {
      motion_now.velocity = *load.path;
    }
  }
  return motion_now;
}

double Actor::random() {
  return unit_fraction(digest_of(stage.rules.settings.seed, id(), stage.tick, draws_++));
}

Entity Actor::make_child(const EntitySpec& spec, std::shared_ptr<const Profile> profile) const {
  Entity child =
      make_entity(0, spec, std::move(profile), stage.tick, stage.rules.settings.tick_rate);
  if (!spec.behaviors.empty()) {
    LogicState later = logic_state_of(child.identity);
    ++later.since;  // Its first turn is in the next tick.
    set_logic_state(child.identity, std::move(later));
  }
  return child;
}

EntityId Actor::spawn(Entity child) {
  check_births(++births_.entities, stage.living, stage.limits);
  child.identity.id = child_id(id(), stage.tick, children_++);
  if (child.identity.profile->motion == Motion::character) {
    // Only its own turn keeps it out of walls, so it waits for that.
    deeds.loads.push_back({.id = child.identity.id, .path = Vec2{}});
  }
  if (!deeds.children.empty()) {
    share_logic_if_alike(deeds.children.back().second.identity, child.identity);
  }
  return deeds.children.emplace_back(id(), std::move(child)).second.identity.id;
}

JointId Actor::act_on_joint(Action action) {
  const bool adds = std::holds_alternative<AddJoint>(action);
  CheckedAction checked = check_action(std::move(action), child_id(id(), stage.tick, joints_),
                                       stage.rules, deeds.profiles);
  if (adds) {
    ++joints_;
    check_joinings(++births_.joints, stage.limits);
  }
  return joint_id_of(deeds.joint_actions.emplace_back(id(), std::move(checked)).second.target);
}

}  // namespace foretick::detail

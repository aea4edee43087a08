// How a world becomes a snapshot, and a snapshot a world.

#include <algorithm>
#include <cmath>

#include "dynamics/bodies/calm.hpp"
#include "math/float_mode.hpp"
#include "math/range_check.hpp"
#include "world/engine_state.hpp"
#include "world/snapshot_joints.hpp"
#include "world/world_data.hpp"

namespace foretick {

using namespace detail;

namespace {

/// A simulation may reach values that a caller could not set, so these ranges are wider.
void check_reachable_kinetics(const EntitySpec& spec) {
  constexpr double most = 1e60;
  check_range("position", spec.position, 16 * max_coordinate);
  check_range("velocity", spec.velocity, most);
  check_range("angle", spec.angle, -most, most);
  check_range("angular_velocity", spec.angular_velocity, -most, most);
}

Entity restored_entity(const EntitySpec& spec, EngineState::Rest rest, const Rules& rules,
                       ProfileCache& profiles) {
  check_reachable_kinetics(spec);
  check_logic_fields(spec);
  Entity entity =
      make_entity(spec.id, spec, profiles.profile_for(spec), 0, rules.settings.tick_rate);
  rules.check_fits(*entity.identity.profile);

  require(!rest.dormant || (spec.velocity == Vec2{} && spec.angular_velocity == 0), "velocity",
          "is not zero, though the entity is asleep");
  require((rest.company == Company::none ? !rest.resting : spec.motion == Motion::dynamic) &&
              rest.company <= Company::crowd && rest.calm_ticks <= calm_ticks_to_sleep(rules),
          "motion", "does not fit the engine's state");
  entity.kinetics.calm_ticks = rest.calm_ticks;
  entity.kinetics.resting = rest.resting;
  entity.kinetics.dormant = rest.dormant;
  entity.kinetics.company = rest.company;
  return entity;
}

void restore_logic_states(const EngineState& engine, std::vector<Change>& entities) {
  for (const auto& [id, stored] : engine.logic_states) {
    const auto found = std::ranges::lower_bound(entities, id, {}, &Change::id);
    require(found != entities.end() && found->id == id, "engine_state",
            "describes a missing entity");
    Identity& identity = found->entity->identity;

    LogicState logic = stored;
    const LogicState from_spec = logic_state_of(identity);
    logic.inputs = from_spec.inputs;
    require(logic.states.size() == from_spec.states.size() && is_in_range(logic), "engine_state",
            "has a behaviour's state that does not fit it");
    set_logic_state(identity, std::move(logic));
  }
}

std::vector<Change> restored_entities(const Snapshot& snapshot, const EngineState& engine,
                                      const Rules& rules) {
  require(engine.rests.size() == snapshot.entities.size(), "entities",
          "are not as many as the engine's state describes");
  ProfileCache profiles;
  std::vector<Change> entities;
  entities.reserve(snapshot.entities.size());
  for (const EntitySpec& spec : snapshot.entities) {
    try {
      require(spec.id > (entities.empty() ? 0 : entities.back().id) && spec.id < id_limit, "id",
              "is out of order or out of range");
      entities.push_back(
          {spec.id, restored_entity(spec, engine.rests[entities.size()], rules, profiles)});
    } catch (const Error& error) {
      const bool lacks_behavior = error.code() == ErrorCode::not_found;
      throw Error(lacks_behavior ? error.code() : ErrorCode::damaged_data, error.field(),
                  error.reason())
          .within("entities[" + std::to_string(entities.size()) + "]");
    }
  }
  restore_logic_states(engine, entities);
  return entities;
}

void check_contacts(const std::vector<Contact>& contacts, const std::vector<Change>& entities,
                    const Rules& rules) {
  const auto exists = [&](EntityId id) {
    return is_wall(id) ? id - id_limit < rules.walls.size()
                       : std::ranges::binary_search(entities, id, {}, &Change::id);
  };
  const auto is_sound = [&](const Contact& contact) {
    return has_sound_ends(contact) && !is_wall(contact.a) && exists(contact.a) &&
           exists(contact.b) && has_sound_manifold(contact);
  };
  require(std::ranges::is_sorted(contacts, {}, ids_of) && std::ranges::all_of(contacts, is_sound),
          "engine_state", "has contacts that do not fit the entities");
}

void check_counters_and_notices(const Snapshot& snapshot, const EngineState& engine) {
  require(snapshot.tick >= 0 && snapshot.tick <= max_tick, "tick", "is out of range");
  const auto is_notice = [](const Event& event) {
    return (event.type == EventType::end && event.cause == Cause::none) ||
           (event.type == EventType::destroy && event.cause == Cause::command) ||
           (event.type == EventType::skipped && event.cause == Cause::unsuitable);
  };
  require(engine.next_id > 0 && engine.next_joint_id > 0 && engine.next_sequence <= id_limit &&
              std::ranges::all_of(engine.notices, is_notice),
          "engine_state", "has a counter or an event that is out of range");
}

}  // namespace

Snapshot World::snapshot() const {
  const Context& context = data_->context;
  const State& state = data_->state();
  Snapshot snapshot{settings(), state.tick, {}, context.commands->commands_from(state.tick)};
  EngineState engine{
      context.next_id, context.commands->next_sequence(), {}, state.all_contacts(), state.notices,
      state.departed};

  snapshot.entities.reserve(state.size());
  state.for_each_entity([&](EntityView entity) {
    const Kinetics& kinetics = *entity.kinetics;
    snapshot.entities.push_back(spec_of(entity));
    engine.rests.push_back(
        {kinetics.calm_ticks, kinetics.resting, kinetics.dormant, kinetics.company});
    if (entity.identity->logic) {
      engine.logic_states.emplace_back(entity.identity->id, *entity.identity->logic);
    }
  });
  engine.next_joint_id = context.next_joint_id;
  save_joints(state, snapshot, engine);
  snapshot.engine_state = encode(engine);
  return snapshot;
}

World World::restore(const Snapshot& snapshot, const Options& options) {
  const StandardFloatMode mode;
  Context context = make_context(snapshot.settings, options);
  EngineState engine = decode_engine_state(snapshot.engine_state);
  check_totals(snapshot.entities.size(), engine.contacts.size(), options.limits);
  check_joint_total(snapshot.joints.size(), options.limits);
  check_counters_and_notices(snapshot, engine);
  const std::vector<Change> entities = restored_entities(snapshot, engine, *context.rules);
  check_contacts(engine.contacts, entities, *context.rules);

  const auto drops_none = [](const Contact& /*contact*/) { return false; };
  State state = revised({.tick = snapshot.tick}, {entities, drops_none, engine.contacts});
  state.joints = restored_joints(snapshot, engine, state, *context.rules);
  state.notices = std::move(engine.notices);
  state.departed = std::move(engine.departed);
  context.next_id = engine.next_id;
  context.next_joint_id = engine.next_joint_id;

  World world = WorldAccess::make(std::move(context), std::move(state));
  world.data_->edit_commands().count_sequences_from(engine.next_sequence);
  world.schedule(snapshot.commands);
  return world;
}

}  // namespace foretick

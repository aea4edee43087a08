#include "foretick/world.hpp"

#include "dynamics/contacts/touches.hpp"
#include "math/float_mode.hpp"
#include "world/bookmark.hpp"
#include "world/forecast.hpp"
#include "world/overlaps.hpp"
#include "world/perform_action.hpp"
#include "world/spaces.hpp"
#include "world/world_data.hpp"

namespace foretick {

using namespace detail;

namespace {

EntityView existing(const WorldData& data, EntityId id) {
  const EntityView entity = data.draft().find(id);
  if (!entity) {
    throw_no_such_entity(id);
  }
  return entity;
}

template <class Read>
auto read_state(const WorldData& data, const Read& read) {
  return data.context.arena.compute([&] { return read(data.state()); });
}

/// Changes nothing in `data` but its stepper's memory.
TickResult next_tick(WorldData& data, StepStats& stats) try {
  const Context& context = data.context;
  return context.arena.compute([&] {
    return context.stoppably([&] {
      const State& state = data.state();
      return data.stepper->step({state, context.commands->actions_at(state.tick), *context.rules,
                                 context.options.limits, Record::events, &stats});
    });
  });
} catch (...) {
  data.stepper.emplace();  // Its memory is left half written.
  throw;
}

History history_of(const WorldData& data) { return {data.context, data.state()}; }

void check_not_negative(Duration ahead, int tick_rate) {
  if (ahead.in_ticks(tick_rate).whole < 0) {
    throw Error(ErrorCode::invalid_argument, "ahead",
                "must not be negative; a Timeline keeps the past");
  }
}

}  // namespace

World::World(const Settings& settings, const Options& options) {
  const StandardFloatMode mode;
  data_ = std::make_unique<WorldData>(make_context(settings, options), State{});
}

World::World(const World& other) : data_(std::make_unique<WorldData>(*other.data_)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
  if (this != &other) {
    data_ = std::make_unique<WorldData>(*other.data_);
  }
  return *this;
}

const Settings& World::settings() const { return data_->rules().settings; }
const Options& World::options() const { return data_->context.options; }

void World::set_options(const Options& options) {
  const StandardFloatMode mode;
  Options merged = options;
  merged.behaviors = BehaviorRegistry(data_->context.options.behaviors).add(options.behaviors);
  const Context checked = make_context(settings(), merged);
  data_->edit().amend_rules(nullptr);
  data_->context.rules = checked.rules;
  data_->context.options = checked.options;
  data_->context.arena = checked.arena;
}

void World::set_stop_check(StopCheck stop) { data_->context.stop = std::move(stop); }

EntityId World::spawn(const EntitySpec& entity) {
  const StandardFloatMode mode;
  const Context& context = data_->context;
  const EntityId unused = unused_id(context.next_id, [this](EntityId id) { return contains(id); });
  const CheckedAction action = check_action(Spawn{entity}, unused, *context.rules, data_->profiles);
  check_totals(size() + 1, 0, context.options.limits);

  std::vector<Load> no_loads;
  perform(action, *context.rules, data_->edit(), no_loads);
  count_id(action.target, data_->context.next_id);
  return action.target;
}

void World::destroy(EntityId id) { apply(Destroy{id}); }

void World::apply(const Action& action) {
  if (const auto* adding = std::get_if<Spawn>(&action)) {
    spawn(adding->entity);
    return;
  }
  if (const auto* adding = std::get_if<AddJoint>(&action)) {
    add_joint(adding->joint);
    return;
  }
  const StandardFloatMode mode;
  const Rules& rules = *data_->context.rules;
  const CheckedAction checked = check_action(action, 0, rules, data_->profiles);

  std::vector<Load> loads;
  const auto act = [&] { perform(checked, rules, data_->edit(), loads); };
  if (checked.target == world_key) {
    data_->context.arena.run(act);  // It may build a grid.
  } else {
    act();
  }
  if (!loads.empty()) {
    schedule({.action = action});
  }
}

std::size_t World::size() const { return data_->draft().size(); }
bool World::contains(EntityId id) const { return static_cast<bool>(data_->draft().find(id)); }
EntityState World::state(EntityId id) const { return state_of(existing(*data_, id)); }
EntitySpec World::spec(EntityId id) const { return spec_of(existing(*data_, id)); }

MassData World::mass_data(EntityId id) const {
  const StandardFloatMode mode;
  return mass_data_of(existing(*data_, id));
}

Area World::bounds(EntityId id) const {
  const StandardFloatMode mode;
  return bounds_of(existing(*data_, id));
}

std::vector<Collision> World::contacts(EntityId id) const {
  const StandardFloatMode mode;
  return collisions_of(existing(*data_, id).identity->id, data_->draft(), data_->rules());
}

std::vector<EntityState> World::states() const {
  std::vector<EntityState> states;
  read_states(states);
  return states;
}

void World::read_states(std::vector<EntityState>& states) const {
  states.resize(size());

  // Each is made in its place: a copy would wait for the narrow stores of its flags.
  EntityState* next = states.data();
  data_->state().for_each_entity(
      [&](EntityView entity) { new (next++) EntityState(state_of(entity)); });
}

void World::read_moved(Bookmark& since, std::vector<EntityState>& states) const {
  const StandardFloatMode mode;
  BookmarkAccess::read_moved(data_->state(), since, states);
}

std::vector<EntityId> World::named(std::string_view name) const {
  std::vector<EntityId> ids;
  data_->state().for_each_entity([&](EntityView entity) {
    if (entity.profile().name == name) {
      ids.push_back(entity.identity->id);
    }
  });
  return ids;
}

Overlaps World::overlaps() const {
  const Context& context = data_->context;
  return read_state(*data_, [&](const State& state) {
    return find_overlaps(state, data_->rules(), context.options.limits);
  });
}

Space World::space() const {
  const Draft& draft = data_->draft();
  if (draft.change_count() > WorldData::few_changes) {
    return space_of(data_->context, data_->state(), {});
  }
  return space_of(data_->context, draft.base(), draft.changes());
}

Tick World::tick() const { return data_->draft().base().tick; }

std::vector<Receipt> World::schedule(std::span<const Command> commands) {
  const StandardFloatMode mode;
  const Context& context = data_->context;
  CommandLog::Batch batch =
      context.commands->check(commands, {tick(), tick()}, *context.rules, data_->profiles);
  data_->edit_commands().file(batch);
  data_->context.count_ids_of(commands);
  return std::move(batch.receipts);
}

Receipt World::schedule(const Command& command) { return schedule(std::span(&command, 1)).front(); }

std::span<const Event> World::step() {
  const Context& context = data_->context;
  StepStats stats;
  TickResult result = next_tick(*data_, stats);

  if (context.commands->remembers_before(result.state.tick)) {
    data_->edit_commands().forget_before(result.state.tick, result.state.tick);
  }
  const State old = data_->state();
  data_->set_state(std::move(result.state));
  data_->stats = std::move(stats);
  data_->stepper->recycle(old,
                          std::exchange(data_->events, std::move(result.story.events).release()));
  for (Event& event : data_->events) {
    event.final = true;
  }
  return data_->events;
}

const StepStats& World::stats() const { return data_->stats; }

Prediction World::predict(EntityId id, Duration ahead, Include include) const {
  check_not_negative(ahead, settings().tick_rate);
  return forecast_one(history_of(*data_), id, ahead, include);
}

Forecast World::predict(std::span<const EntityId> ids, Duration ahead, Include include) const {
  check_not_negative(ahead, settings().tick_rate);
  return forecast(history_of(*data_), ids, ahead, include);
}

Forecast World::predict_all(Duration ahead, Include include) const {
  check_not_negative(ahead, settings().tick_rate);
  return forecast(history_of(*data_), std::nullopt, ahead, include);
}

std::uint64_t World::hash() const {
  return read_state(*data_, [&](const State& state) {
    return world_hash(data_->rules(), state.tick, content_hash(state));
  });
}

}  // namespace foretick

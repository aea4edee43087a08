#include "behavior/game_logic.hpp"

#include <algorithm>

#include "behavior/news.hpp"
#include "dynamics/bodies/pairing.hpp"
#include "math/sort.hpp"
#include "math/stop.hpp"
#include "state/flood.hpp"
#include "state/joint_action.hpp"

namespace foretick::detail {
namespace {

constexpr std::size_t actors_per_block = 64;

/// The logic state that an entity will start the next tick with.
LogicState& new_logic_state(std::map<EntityId, LogicState>& logic_states, EntityView entity) {
  const auto found = logic_states.find(entity.identity->id);
  return found != logic_states.end()
             ? found->second
             : logic_states[entity.identity->id] = logic_state_of(*entity.identity);
}

void wake_if_pushable(EntityView entity, Draft& draft) {
  if (entity.kinetics->dormant && entity.profile().motion == Motion::dynamic) {
    draft.put(*entity.copy());
  }
}

void ring_alarms(Tick tick, Draft& draft) {
  for (const Table* table : {draft.base().asleep.get(), draft.base().fixed.get()}) {
    for (std::size_t row = 0; table->next_turn <= tick && row < table->size(); ++row) {
      if (next_turn_of(*(*table)[row].identity) > tick) {
        continue;
      }
      if (const EntityView due = draft.find(table->id(row)); due && due.kinetics->dormant) {
        draft.put(*due.copy());
      }
    }
  }
}

}  // namespace

void GameLogic::run_behaviors(const Stage& stage, Draft& draft, std::vector<Load>& loads) {
  writes_.clear();
  ring_alarms(stage.tick, draft);
  std::vector<EntityView> actors = draft.awake_with_logic();
  std::erase_if(actors,
                [&](EntityView entity) { return next_turn_of(*entity.identity) > stage.tick; });

  std::size_t shots = 0;
  for (const EntityView actor : actors) {
    shots += certain_shots(actor, stage);
  }
  check_births(shots, stage.living, stage.limits);

  Births births;
  deeds_.run(actors.size(), actors_per_block, [&](Block block, Deeds& deeds) {
    for (std::size_t i = block.begin; i < block.end; ++i) {
      poll_stop();
      Actor(actors[i], stage, draft, deeds, births).act();
    }
  });

  for (Deeds& deeds : deeds_.outputs()) {
    poll_stop();
    append(loads, deeds.loads);
    for (const Event& event : deeds.events) {
      draft.notify(event);
    }
    for (Entity& entity : deeds.changed) {
      replace_entity(std::move(entity), draft);
    }
    // Their list is let go of, since a flood of them would take as much again as the world.
    for (auto& [parent, child] : std::exchange(deeds.children, {})) {
      poll_stop();
      add_child(parent, std::move(child), draft, [&](const Event& event) { draft.notify(event); });
    }
  }
  for (const Deeds& deeds : deeds_.outputs()) {
    for (const auto& [id, cause] : deeds.destroyed) {
      poll_stop();
      destroy_now(id, cause, draft, loads);
    }
  }
  give_shoves(stage.rules, draft);
  act_on_joints(stage.rules, draft);
  for (const Deeds& deeds : deeds_.outputs()) {
    append(links_, deeds.links);
  }
}

void GameLogic::give_shoves(const Rules& rules, Draft& draft) {
  for (const Deeds& deeds : deeds_.outputs()) {
    for (const auto& [actor, shove] : deeds.shoves) {
      poll_stop();
      writes_.push_back({actor, shove.id});
      give_shove(shove, rules, draft);
    }
  }
}

/// After all else, so that the result does not depend on which actors share a block.
void GameLogic::act_on_joints(const Rules& rules, Draft& draft) {
  for (const Deeds& deeds : deeds_.outputs()) {
    for (const auto& [actor, action] : deeds.joint_actions) {
      writes_.push_back({actor, action.target});
      perform_on_joint_or_skip(action, rules, draft);
    }
  }
  links_ = draft.joint_links();
}

void GameLogic::add_child(EntityId parent, Entity child, Draft& draft,
                          FunctionRef<void(const Event&)> report) {
  const EntityId id = child.identity.id;
  writes_.push_back({parent, id});
  if (draft.find(id)) {
    report({.type = EventType::skipped, .cause = Cause::id_taken, .a = id});
    return;
  }
  report({.type = EventType::spawn, .a = id, .point = child.kinetics.position});
  draft.put(std::move(child));
}

std::span<const Event> GameLogic::conclude(const State& start, std::span<const Event> events,
                                           const Rules& rules, Draft& next) {
  last_events_.clear();
  new_states_.clear();
  bumped_.clear();
  spawners_.clear();
  spawn_counts_.clear();

  end_lifetimes(start, next);
  const bool has_logic = std::ranges::any_of(start.tables(), &Table::has_logic);
  if (has_logic) {
    for (const Event& event : events) {
      if (event.type == EventType::begin) {
        react_to_hit(start, event, event.a, rules, next);
        react_to_hit(start, event, event.b, rules, next);
      }
    }
  }
  for (const Deeds& deeds : deeds_.outputs()) {
    for (const Bump& bump : deeds.bumps) {
      begin_bump(start, bump, rules, next);
    }
  }
  for (Event& event : last_events_) {
    event.fraction = 1;
    label(event, next);
  }
  if (has_logic) {
    deliver_news(start, events, next);
  }
  deliver_letters(next);

  for (auto& [id, logic] : new_states_) {
    poll_stop();
    Entity entity = *next.find(id).copy();
    set_logic_state(entity.identity, std::move(logic));
    next.put(std::move(entity));
  }
  return last_events_;
}

void GameLogic::end_lifetimes(const State& start, Draft& next) {
  const Table& awake = *start.awake;
  for (std::size_t row = 0; awake.has_logic && row < awake.size(); ++row) {
    const Identity& identity = *awake[row].identity;
    if (!identity.logic || identity.logic->expires == 0 ||
        identity.logic->expires > start.tick + 1) {
      continue;
    }
    if (next.find(identity.id)) {
      remove_and_report(identity.id, Cause::lifetime, next,
                        [&](const Event& event) { last_events_.push_back(event); });
    }
  }
}

/// The survey sees only what a character touches as a tick starts, and so would miss a ceiling.
void GameLogic::begin_bump(const State& start, const Bump& bump, const Rules& rules, Draft& next) {
  const IdPair ids{std::min(bump.character, bump.obstacle),
                   std::max(bump.character, bump.obstacle)};
  bool has_begun = false;
  next.base().for_each_contact_of(bump.character, [&](const Contact& contact) {
    has_begun = has_begun || (ids_of(contact) == ids && contact.touching);
  });
  if (has_begun || !next.find(bump.character) || start.joints.exempts(ids.a, ids.b)) {
    return;
  }
  if (!bumped_.insert(ids).second) {
    return;  // Two characters have walked into each other.
  }
  if (!is_wall(ids.b)) {
    links_.push_back(ids);
    if (!start.find(bump.obstacle) || !next.find(bump.obstacle)) {
      return;
    }
  }

  const Vec2 normal = ids.a == bump.character ? -bump.normal : bump.normal;
  Event event = begin_event(ids, 1, bump.point, normal, 0, bump.approach);
  event.part_a = start.find(bump.character).profile().geometry.part_of(0);
  event.part_b = bump.part;
  if (ids.b == bump.character) {
    std::swap(event.part_a, event.part_b);
  }
  last_events_.push_back(event);
  next.begin_contact(ids);
  if (event.type == EventType::begin) {
    wake_if_pushable(next.find(bump.obstacle), next);
    react_to_hit(start, event, ids.a, rules, next);
    react_to_hit(start, event, ids.b, rules, next);
  }
}

void GameLogic::react_to_hit(const State& start, const Event& event, EntityId id,
                             const Rules& rules, Draft& next) {
  const Profile& profile = start.find(id).profile();
  if (!profile.script) {
    return;
  }
  const EntityId other = partner_in(event, id);
  const Filter& met =
      start.find(other).profile().filter.of_part(id == event.a ? event.part_b : event.part_a);
  if (!profile.script->hit_spawn_profile || event.sensed || !profile.is_set_off_by(met)) {
    return;
  }

  // These count down, where the children of its behaviours count up.
  const std::uint32_t spawner = spawners_.insert(id).first;
  spawn_counts_.resize(spawners_.size());
  Entity child = make_entity(child_id(id, start.tick, --spawn_counts_[spawner]),
                             *profile.script->hit_spawn.get(), profile.script->hit_spawn_profile,
                             start.tick + 1, rules.settings.tick_rate);
  child.kinetics.position += event.point;
  add_child(id, std::move(child), next,
            [&](const Event& report) { last_events_.push_back(report); });
}

void GameLogic::deliver_news(const State& start, std::span<const Event> events, const Draft& next) {
  const Herald herald(start);
  const auto tell = [&](const Event& event, EntityId id) {
    const EntityView hearer = id != 0 ? next.find(id) : EntityView{};
    if (hearer && hearer.profile().acts && hearer.profile().script->has_custom) {
      herald.tell(event, id, new_logic_state(new_states_, hearer).news);
    }
  };
  for (const std::span<const Event> some : {events, std::span<const Event>(last_events_)}) {
    for (const Event& event : some) {
      if (Herald::is_news(event)) {
        tell(event, event.a);
        tell(event, event.b);
      }
    }
  }
}

void GameLogic::deliver_letters(Draft& next) {
  for (const Deeds& deeds : deeds_.outputs()) {
    for (const Letter& letter : deeds.letters) {
      if (letter.receiver != letter.message.sender) {
        writes_.push_back({letter.message.sender, letter.receiver});
      }
      if (const EntityView receiver = next.find(letter.receiver)) {
        new_logic_state(new_states_, receiver).inbox.push_back(letter.message);
      }
    }
  }
}

std::vector<IdPair> GameLogic::take_writes() {
  sort_and_unique(writes_);
  return {writes_.begin(), writes_.end()};
}

std::vector<Read> GameLogic::take_reads() const {
  std::vector<Read> reads;
  for (const Deeds& deeds : deeds_.outputs()) {
    append(reads, deeds.reads);
  }
  return reads;
}

}  // namespace foretick::detail

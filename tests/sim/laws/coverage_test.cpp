// The laws hold only for what random worlds draw, so this counts it.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "workloads/random_world.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

using detail::EntityView;
using detail::State;

const std::vector<std::string> all_subjects{"dynamic, awake",
                                            "dynamic, asleep",
                                            "kinematic, awake",
                                            "kinematic, asleep",
                                            "kinematic, under a sleeper",
                                            "static",
                                            "static, under a sleeper",
                                            "character, awake",
                                            "dynamic sensor, awake",
                                            "dynamic sensor, asleep",
                                            "kinematic sensor, awake",
                                            "kinematic sensor, asleep",
                                            "static sensor"};
const std::vector<std::string> all_messages{"damage message", "impulse message", "destroy message"};

bool is_dynamic_sleeper(EntityView entity) {
  return entity && entity.kinetics->dormant && entity.profile().motion == Motion::dynamic;
}

/// Those that are in solid contact with an entity.
std::vector<EntityView> neighbours_of(EntityView entity, const State& state) {
  std::vector<EntityView> neighbours;
  state.for_each_contact_of(entity.identity->id, [&](const detail::Contact& contact) {
    const EntityView other = state.find(detail::partner_in(contact, entity.identity->id));
    if (other && detail::is_solid_pair(entity.profile(), other.profile())) {
      neighbours.push_back(other);
    }
  });
  return neighbours;
}

/// One of `all_subjects`.
std::string subject_of(EntityView entity, const State& state) {
  constexpr std::array motions{"dynamic", "kinematic", "static", "character"};
  const detail::Profile& profile = entity.profile();
  std::string kind = motions.at(static_cast<std::size_t>(profile.motion)) +
                     std::string(profile.sensor ? " sensor" : "");
  if (profile.motion != Motion::dynamic &&
      std::ranges::any_of(neighbours_of(entity, state), is_dynamic_sleeper)) {
    return kind + ", under a sleeper";
  }
  if (profile.motion == Motion::fixed) {
    return kind;
  }
  return kind + (entity.kinetics->dormant ? ", asleep" : ", awake");
}

EntityId target_of(const Action& action) {
  return std::visit(
      [](const auto& any) -> EntityId {
        if constexpr (requires { any.id; }) {
          return any.id;
        } else if constexpr (requires { any.entity; }) {
          return any.entity.id;
        } else {
          return 0;
        }
      },
      action);
}

std::span<const Message> inbox_of(EntityView entity) {
  return entity && entity.identity->logic ? entity.identity->logic->inbox
                                          : std::span<const Message>();
}

/// One step of a random world.
struct SeenStep {
  [[nodiscard]] bool commands(EntityId id) const {
    return std::ranges::any_of(actions, [&](const Action& any) { return target_of(any) == id; });
  }

  [[nodiscard]] bool strikes(EntityId id) const {
    return std::ranges::any_of(events, [&](const Event& event) {
      return event.type == EventType::begin && event.impulse > 0 &&
             (event.a == id || event.b == id);
    });
  }

  State before{};
  State after{};
  std::vector<Event> events{};
  std::vector<Action> actions{};
};

/// Counts what happens, as "deed: subject".
class Census {
 public:
  void take(std::uint64_t seed) {
    RandomWorld random(seed, 3);
    World world = random.scenario(0, {.stacks = 0, .level = 0, .heap = 0.05}).world();
    for (Tick tick = 0; tick < 100; ++tick) {
      SeenStep step{.before = state_in(world)};
      count_late_commands(random, step.before);
      if (tick > 10 && random.chance(0.4)) {
        step.actions = {random.action()};
        world.schedule({.action = step.actions[0]});
      }
      step.events = as_predicted(checked_step(world));
      step.after = state_in(world);

      count_messages(step);
      count_hits(step);
      count_wakings(step);
      count_blows_to_heap(step, random.landmarks().heap);
    }
  }

  [[nodiscard]] std::vector<std::string> missing(const std::vector<std::string>& deeds,
                                                 const std::vector<std::string>& subjects) const {
    std::vector<std::string> names;
    for (const std::string& deed : deeds) {
      for (const std::string& subject : subjects) {
        if (!seen_.contains({deed, subject})) {
          names.push_back(std::string(deed).append(": ").append(subject));
        }
      }
    }
    return names;
  }

 private:
  void count(std::string_view deed, EntityId id, const State& state) {
    if (const EntityView entity = state.find(id)) {
      seen_.emplace(deed, subject_of(entity, state));
    }
  }

  /// A command that comes late meets the state of its tick, whatever has been done since.
  void count_late_commands(RandomWorld& random, const State& state) {
    for (int i = 0; i < 5; ++i) {
      const Action action = random.action();
      count(detail::name_of(action), target_of(action), state);
    }
  }

  void count_messages(const SeenStep& step) {
    for (const detail::Identity& identity : *step.after.awake->roster) {
      for (const Message& message : inbox_of(step.after.find(identity.id))) {
        count(all_messages.at(static_cast<std::size_t>(message.type)), identity.id, step.before);
      }
    }
  }

  void count_hits(const SeenStep& step) {
    for (const Event& event : of_type(step.events, EventType::begin)) {
      for (const auto& [id, other] : {std::pair{event.a, event.b}, std::pair{event.b, event.a}}) {
        const EntityView entity = step.before.find(id);
        const EntityView striker = step.after.find(other);
        if (entity && striker && !event.sensed && !striker.profile().parts &&
            entity.profile().is_set_off_by(striker.profile().filter)) {
          const OnHit rule = entity.profile().describe().on_hit;
          const char* lasting = rule.respawn ? "respawn on hit" : "spawn on hit";
          count(rule.destroy ? "destroy on hit" : lasting, id, step.before);
        }
      }
    }
  }

  void count_wakings(const SeenStep& step) {
    for (const detail::Identity& identity : *step.before.asleep->roster) {
      const EntityView sleeper = step.before.find(identity.id);
      if (is_dynamic_sleeper(sleeper) && step.after.awake->find(identity.id)) {
        seen_.emplace("woken by", means_of_waking(step, sleeper));
      }
    }
  }

  static std::string means_of_waking(const SeenStep& step, EntityView sleeper) {
    const EntityId id = sleeper.identity->id;
    if (step.commands(id)) {
      return "a command";
    }
    if (!inbox_of(step.after.find(id)).empty()) {
      return "a message";
    }
    if (step.strikes(id)) {
      return "a blow";
    }
    for (const EntityView neighbour : neighbours_of(sleeper, step.before)) {
      if (neighbour.profile().motion == Motion::dynamic) {
        continue;
      }
      const EntityView support = step.after.find(neighbour.identity->id);
      if (!support) {
        return "the loss of its support";
      }
      if (step.commands(support.identity->id)) {
        return std::holds_alternative<Carve>(step.actions[0]) ? "carving"
                                                              : "a command to its support";
      }
      if (!inbox_of(support).empty()) {
        return "a message to its support";
      }
    }
    return "a neighbour";
  }

  void count_blows_to_heap(const SeenStep& step, std::span<const EntitySpec> heap) {
    const auto sleeps = [&](const EntitySpec& body) { return !!step.before.asleep->find(body.id); };
    const auto is_struck = [&](const EntitySpec& body) {
      return sleeps(body) && step.strikes(body.id);
    };
    if (std::ranges::count_if(heap, sleeps) >= 30 && std::ranges::any_of(heap, is_struck)) {
      seen_.emplace("struck asleep", heap[0].restitution > 0 ? "elastic heap" : "inelastic heap");
    }
  }

  std::set<std::pair<std::string, std::string>> seen_;
};

/// Of every action but the first, a withdrawal, which has no target.
template <std::size_t... index>
std::vector<std::string> action_names(std::index_sequence<index...> /*indices*/) {
  return {std::string(detail::name_of(Action(std::in_place_index<index + 1>)))...};
}

std::vector<std::string> never_drawn(const Census& census) {
  std::vector<std::string> deeds =
      action_names(std::make_index_sequence<std::variant_size_v<Action> - 1>());
  std::erase_if(deeds, [](const std::string& name) {
    return name.ends_with("_joint") || name == "set_gravity" || name == "blast";
  });
  deeds.insert(deeds.end(), all_messages.begin(), all_messages.end());
  deeds.insert(deeds.end(), {"destroy on hit", "respawn on hit", "spawn on hit"});

  std::vector<std::string> names = census.missing(deeds, all_subjects);
  std::ranges::copy(
      census.missing({"woken by"}, {"a command", "a message", "a blow", "a neighbour", "carving",
                                    "a command to its support", "a message to its support",
                                    "the loss of its support"}),
      std::back_inserter(names));
  std::ranges::copy(census.missing({"struck asleep"}, {"elastic heap", "inelastic heap"}),
                    std::back_inserter(names));
  return names;
}

TEST(Coverage, EveryCommandMessageAndHitRuleMeetsEveryKindOfEntityAwakeAndAsleep) {
  constexpr std::uint64_t most_seeds = 2000;
  Census census;
  std::uint64_t seeds = 0;
  while (seeds < most_seeds && !never_drawn(census).empty()) {
    census.take(++seeds);
  }
  RecordProperty("seeds", std::to_string(seeds));
  EXPECT_EQ(never_drawn(census), std::vector<std::string>());
}

/// Steps a world with one action, and names what became of its joints.
void note_joint_deeds(World& world, const Action& action, std::set<std::string>& seen) {
  for (const JointSpec& joint : world.joints()) {
    seen.insert("kind " + std::to_string(joint.kind.index()));
  }
  world.schedule({.action = action});
  const std::vector<Event> events = as_predicted(checked_step(world));
  if (std::ranges::count(events, EventType::broken, &Event::type) > 0) {
    seen.insert("break");
  }
  const std::string name(detail::name_of(action));
  if (name.ends_with("_joint") &&
      std::ranges::count(events, EventType::skipped, &Event::type) == 0) {
    seen.insert(name);
  }
}

TEST(Coverage, EveryKindOfJointIsDrawnAndJointsAreAddedSetRemovedAndBroken) {
  std::set<std::string> seen;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    RandomWorld random(seed, 60);
    World world = random.scenario(0).world();
    for (Tick tick = 0; tick < 40; ++tick) {
      note_joint_deeds(world, random.command(tick).action, seen);
    }
  }

  std::set<std::string> all{"add_joint", "set_joint", "remove_joint", "break"};
  for (std::size_t kind = 0; kind < std::variant_size_v<JointKind>; ++kind) {
    all.insert("kind " + std::to_string(kind));
  }
  EXPECT_EQ(seen, all);
}

}  // namespace
}  // namespace foretick::workloads

// What any simulation says of its future.

#include "simulation.hpp"

namespace foretick::python {
namespace {

using Engine = Simulation::Engine;

template <class... Arguments, class Ask>
void add_question(nb::handle type, const char* name, Ask, Names names = {}) {
  const auto question = +[](const Engine& engine, const Arguments&... arguments) {
    const auto* world = std::get_if<World>(&engine);
    return world != nullptr ? Ask()(*world, arguments...) : Ask()(outlook_of(engine), arguments...);
  };
  Methods<Simulation>(type).add(name, question, std::move(names));
}

/// A function that calls a member which `World` and `Outlook` both have.
#define FORETICK_ASK(member) \
  [](const auto& asked, const auto&... arguments) { return asked.member(arguments...); }

/// The fields of all outcomes, a column each. What was not asked for is empty.
auto columns_of(std::vector<Outcome> outcomes, const Rollout& rollout) {
  std::vector<EndedBy> ends;
  std::vector<double> times;
  std::vector<std::optional<EntityState>> states;
  std::vector<std::vector<Event>> events;
  std::vector<std::uint64_t> hashes;
  std::vector<Forecast> forecasts;
  std::vector<Held> worlds;

  for (Outcome& outcome : outcomes) {
    ends.push_back(outcome.ended_by);
    times.push_back(outcome.time_ms);
    states.insert(states.end(), outcome.states.begin(), outcome.states.end());
    events.push_back(std::move(outcome.events));
    if (rollout.hash) {
      hashes.push_back(outcome.hash);
    }
    if (rollout.forecast) {
      forecasts.push_back(std::move(outcome.forecast));
    }
    if (rollout.world) {
      worlds.push_back(hold(*outcome.world));
    }
  }
  return std::tuple(std::move(ends), std::move(times), std::move(states), std::move(events),
                    std::move(hashes), std::move(forecasts), std::move(worlds));
}

constexpr auto roll_out = [](const auto& asked, const std::vector<Plan>& plans,
                             const Rollout& rollout) {
  return columns_of(asked.roll_out(plans, rollout), rollout);
};

Held world_at(const Engine& engine, const std::optional<Duration>& when) {
  const auto* world = std::get_if<World>(&engine);
  return hold(world != nullptr && !when ? *world
                                        : outlook_of(engine).world(when.value_or(Duration())));
}

}  // namespace

void bind_predictions(nb::handle type) {
  add_question(type, "settings", FORETICK_ASK(settings));
  add_question(type, "tick", FORETICK_ASK(tick));

  add_question<EntityId, Duration, Include>(type, "predict", FORETICK_ASK(predict), {"id"});
  add_question<std::vector<EntityId>, Duration, Include>(type, "predict_some",
                                                         FORETICK_ASK(predict), {"ids"});
  add_question<Duration, Include>(type, "predict_all", FORETICK_ASK(predict_all));
  add_question<std::vector<Plan>, Rollout>(type, "roll_out", roll_out, {"plans"});

  add_question<Duration, Duration>(type, "events", FORETICK_ASK(events));
  add_question<EntityId, Duration>(type, "next_hit", FORETICK_ASK(next_hit), {"id"});
  add_question<EntityId, EntityId, Duration>(type, "closest_approach",
                                             FORETICK_ASK(closest_approach), {"a", "b"});
  add_question<Vec2, double, EntityId, Duration>(type, "aim", FORETICK_ASK(aim),
                                                 {"from", "speed", "target"});

  const Methods<Simulation> methods(type);
  methods.add("world", world_at);
  methods.add(
      "outlook", +[](const Engine& engine) { return hold(outlook_of(engine)); });
  methods.add(
      "first_tick", +[](const Engine& engine) { return outlook_of(engine).first_tick(); });
  methods.add(
      "last_tick", +[](const Engine& engine) { return outlook_of(engine).last_tick(); });
  methods.add(
      "failure", +[](const Engine& engine) { return outlook_of(engine).failure(); });
}

}  // namespace foretick::python

// Holds rollouts of random plans in random worlds to copying and stepping.

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "foretick/timeline.hpp"
#include "workloads/random_world.hpp"
#include "workloads/seeds.hpp"
#include "workloads/trace.hpp"
#include "workloads/workloads.hpp"

namespace foretick::workloads {
namespace {

bool is_picked(const std::vector<EventPattern>& patterns, const Event& event) {
  return std::ranges::any_of(patterns, [&](const EventPattern& pattern) {
    const auto names = [&](EntityId id) { return id == 0 || id == event.a || id == event.b; };
    return (!pattern.type || pattern.type == event.type) && names(pattern.entity) &&
           names(pattern.other) && (pattern.entity == 0 || pattern.entity != pattern.other);
  });
}

bool awaits_something(const detail::LogicState* logic) {
  const auto is_set = [](Tick alarm) { return alarm != 0 && alarm != detail::no_alarm; };
  return logic != nullptr && (std::ranges::any_of(logic->alarms, is_set) || logic->expires != 0 ||
                              !logic->inbox.empty() || !logic->news.empty());
}

bool lies_still(const World& world) {
  const auto half_a_second = static_cast<std::uint32_t>(world.settings().tick_rate / 2);
  bool is_still = true;
  state_in(world).for_each_entity([&](detail::EntityView entity) {
    is_still = is_still && !awaits_something(entity.identity->logic.get()) &&
               (entity.kinetics->dormant || entity.profile().motion == Motion::fixed ||
                entity.kinetics->calm_ticks >= half_a_second);
  });
  return is_still && std::ranges::all_of(world.snapshot().commands, [](const Command& command) {
           return std::holds_alternative<Withdraw>(command.action);
         });
}

/// `world` already has the plan.
Outcome by_stepping(const World& start, const Rollout& rollout) {
  const Ticks horizon = rollout.horizon.in_ticks(start.settings().tick_rate);
  Outcome outcome;
  const auto take = [&](const std::vector<Event>& events) {
    for (const Event& event : events) {
      if (is_picked(rollout.events, event)) {
        outcome.events.push_back(event);
      }
      if (is_picked(rollout.until.events, event)) {
        outcome.ended_by = EndedBy::event;
      }
    }
  };

  World world = start;
  Ticks played;
  for (; played.whole < horizon.whole && outcome.ended_by == EndedBy::horizon; ++played.whole) {
    take(as_predicted(world.step()));
    if (outcome.ended_by == EndedBy::horizon && rollout.until.rest && lies_still(world)) {
      outcome.ended_by = EndedBy::rest;
    }
  }
  if (outcome.ended_by == EndedBy::horizon) {
    played.fraction = horizon.fraction;
    take(world.predict_all(Ticks{0, played.fraction}).events);
  }

  for (const EntityId id : rollout.ids) {
    outcome.states.push_back(
        world.predict(id, Ticks{0, played.fraction}, {.unknown_ids = true}).state);
  }
  outcome.time_ms =
      (static_cast<double>(world.tick()) + played.fraction) * 1000 / world.settings().tick_rate;
  outcome.hash = world.hash();
  if (rollout.forecast) {
    outcome.forecast = start.predict(rollout.ids, played, *rollout.forecast);
  }
  return outcome;
}

/// The loose crowd alone, damped and without gravity, so that it flies freely and comes to rest.
Scenario as_on_a_table(Scenario scenario, std::size_t count) {
  scenario.settings.gravity = {};
  scenario.joints.clear();
  scenario.entities.resize(count);
  for (EntitySpec& entity : scenario.entities) {
    entity.linear_damping = 4;
    entity.angular_damping = 4;
    entity.behaviors.clear();
  }
  return scenario;
}

class RandomSearch {
 public:
  static constexpr std::size_t handful = 6;

  RandomSearch(std::uint64_t seed, std::size_t count) : random_(seed, count), count_(count) {
    const Scenario scenario = random_.scenario(20, few_fixtures);
    world = (count == handful ? as_on_a_table(scenario, count) : scenario).world();
    run(world, static_cast<Tick>(seed % 3) * 6);
  }

  /// With commands for the eight ticks from `first` on.
  std::vector<Plan> plans(Tick first) {
    std::vector<Plan> made(random_.chance(0.2) ? 2 : 8);
    for (Plan& plan : made) {
      plan.commands.resize(random_.chance(0.1) ? 40 : random_.below(3));
      std::ranges::generate(plan.commands, [&] {
        return random_.command(first + static_cast<Tick>(random_.below(8)));
      });
    }
    return made;
  }

  Rollout rollout(Tick ticks) {
    Rollout made{.horizon = Ticks{ticks, random_.chance(0.5) ? 0.6 : 0}, .hash = true};
    for (int i = 0; i < 12; ++i) {
      made.ids.push_back(any_id());
      made.events.push_back({.entity = made.ids.back()});
    }
    if (random_.chance(0.3)) {
      made.events.push_back({.type = EventType::begin});
    }
    if (random_.chance(0.5)) {
      made.until.events = {{.type = EventType::begin, .other = any_id()}};
    }
    made.until.rest = world.settings().sleep;
    if (random_.chance(0.5)) {
      made.forecast = {.path = random_.chance(0.5), .unknown_ids = true, .joints = true};
    }
    if (random_.chance(0.2)) {
      made.memory_budget = 500'000;
    }
    return made;
  }

  World world;

 private:
  EntityId any_id() { return 1 + random_.below(count_ + 3); }

  RandomWorld random_;
  std::size_t count_;
};

/// The plans are scheduled in `oldest`, and watched from the tick `present` on.
void expect_as_stepped(const std::vector<Outcome>& outcomes, const World& oldest, Tick present,
                       const std::vector<Plan>& plans, const Rollout& rollout) {
  ASSERT_EQ(outcomes.size(), plans.size());
  for (std::size_t plan = 0; plan < plans.size(); ++plan) {
    World world = oldest;
    world.schedule(plans[plan].commands);
    run(world, present - world.tick());
    const Outcome expected = by_stepping(world, rollout);
    ASSERT_EQ(outcomes[plan].time_ms, expected.time_ms) << "plan " << plan;
    ASSERT_EQ(outcomes[plan].hash, expected.hash) << "plan " << plan;
    ASSERT_EQ(outcomes[plan].events, expected.events) << "plan " << plan;
    ASSERT_TRUE(outcomes[plan] == expected) << "plan " << plan;
  }
}

TEST(RolloutDifferential, AWorldsOutcomesAreThoseOfCopyingAndStepping) {
  std::map<EndedBy, int> endings;
  for (std::uint64_t seed = 1; seed <= seed_count(20); ++seed) {
    // Only hundreds of entities are worth repairing.
    const std::size_t count = seed % 10 == 0 ? 300 : seed % 5 == 0 ? 30 : RandomSearch::handful;
    RandomSearch search(seed, count);
    const std::vector<Plan> plans = search.plans(search.world.tick());
    const Rollout rollout = search.rollout(count == RandomSearch::handful ? 200 : 10);

    const std::vector<Outcome> outcomes = search.world.roll_out(plans, rollout);
    ASSERT_NO_FATAL_FAILURE(
        expect_as_stepped(outcomes, search.world, search.world.tick(), plans, rollout))
        << "seed " << seed;
    for (const Outcome& outcome : outcomes) {
      ++endings[outcome.ended_by];
    }
  }
  EXPECT_EQ(endings.size(), 3U);
}

TEST(RolloutDifferential, SoAreThoseOfShotsAmongSleepers) {
  for (std::uint64_t seed = 1; seed <= seed_count(6); ++seed) {
    Workload table = seed % 2 == 0 ? gas(16, seed) : mixed(12, seed);
    for (EntitySpec& entity : table.entities) {
      entity.linear_damping = entity.angular_damping = 3;
      entity.restitution = seed % 3 == 0 ? 0 : 0.9;
      entity.motion = entity.id % 5 == 0 ? Motion::fixed : Motion::dynamic;
      entity.sensor = entity.id % 10 == 0;
      entity.velocity = {};
    }
    World world = make_world(table);
    run(world, 40);

    Random random(seed);
    std::vector<Plan> plans(4);
    for (Plan& plan : plans) {
      plan.commands = {{.action = SetVelocity{1, random.velocity(3 * table.side())}},
                       {.tick = 90, .action = SetVelocity{2, random.velocity(table.side())}}};
    }
    const Rollout rollout{
        .horizon = Ticks{400}, .until = {.rest = true}, .events = {{}}, .hash = true};
    ASSERT_NO_FATAL_FAILURE(
        expect_as_stepped(world.roll_out(plans, rollout), world, world.tick(), plans, rollout))
        << "seed " << seed;
  }
}

TEST(RolloutDifferential, SoAreATimelinesFromThePastToBeyondItsWindow) {
  constexpr Tick past = 3;
  std::size_t repaired = 0;
  for (std::uint64_t seed = 1; seed <= seed_count(5); ++seed) {
    RandomSearch search(seed, seed % 2 == 1 ? 30 : 300);
    std::atomic<Tick> whole_ticks = 0;
    Timeline timeline(search.world, {Ticks{past}, Ticks{5}, seed % 5 == 0 ? 0U : 1U << 30U}, {},
                      [&](Tick /*tick*/) { ++whole_ticks; });
    for (Tick tick = 0; tick < past; ++tick) {
      timeline.advance();
    }
    const std::vector<Plan> plans = search.plans(timeline.first_tick());
    const Rollout rollout = search.rollout(8);

    const std::vector<Outcome> outcomes = timeline.roll_out(plans, rollout);
    ASSERT_NO_FATAL_FAILURE(
        expect_as_stepped(outcomes, search.world, timeline.tick(), plans, rollout))
        << "seed " << seed;

    for (const Plan& plan : plans) {
      whole_ticks = 0;
      (void)timeline.roll_out({&plan, 1}, {.horizon = Ticks{5}});
      repaired += !plan.commands.empty() && whole_ticks == 0 ? 1U : 0U;
    }
  }
  EXPECT_GT(repaired, 2U);
}

}  // namespace
}  // namespace foretick::workloads

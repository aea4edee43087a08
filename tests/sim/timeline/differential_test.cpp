// Throws random commands at timelines, and holds every frame to plain re-simulation.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "foretick/timeline.hpp"
#include "foretick/verify.hpp"
#include "workloads/random_world.hpp"
#include "workloads/seeds.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

const Window usual_window{Ticks{6}, Ticks{10}};

/// A timeline, and beside it a plain world at the start of its window with the winning commands.
class Duel {
 public:
  Duel(std::uint64_t seed, std::size_t count, Tick warm_up, const Window& window)
      : random_(seed, count),
        oldest_(warmed_up(random_.scenario(0).world(), warm_up)),
        timeline_(oldest_, window) {}

  void play_round() {
    const std::vector<Event> events_before = window_events();
    const std::vector<std::vector<EntityState>> states_before = window_states();
    // A large batch reaches so much that whole ticks take over.
    std::vector<Command> batch(random_.chance(0.1) ? 60 : 1 + random_.below(3));
    std::ranges::generate(batch, [&] { return next_command(); });

    Changes changes;
    if (random_.chance(0.3)) {
      const std::vector<Branch> branches = timeline_.what_if(std::vector{Plan{}, Plan{batch}});
      ASSERT_EQ(window_events(), events_before);
      changes = timeline_.adopt(branches[1]);
    } else {
      changes = timeline_.submit(batch);
    }
    stats.sparse_ticks += changes.stats.sparse_ticks;
    stats.full_ticks += changes.stats.full_ticks;

    expect_plain_results();
    expect_honest_report(changes, events_before, states_before);
    for (std::size_t left = random_.below(4); left > 0; --left) {
      advance();
    }
  }

  RepairStats stats;
  std::size_t sleepers = 0;

 private:
  static World warmed_up(World world, Tick ticks) {
    run(world, ticks);
    if (world.size() > 0) {
      world.destroy(world.states().back().id);  // So the first tick has events from before it.
    }
    return world;
  }

  [[nodiscard]] Ticks relative(Tick tick) const { return {tick - timeline_.tick()}; }

  /// A new command for any tick of the window or just after, or a revision of an earlier one,
  /// which may withdraw it or be stale.
  Command next_command() {
    const auto span = static_cast<std::size_t>(timeline_.last_tick() + 2 - timeline_.first_tick());
    Command command =
        random_.command(timeline_.first_tick() + static_cast<Tick>(random_.below(span)));
    command.revision = 10;
    if (!winners_.empty() && random_.chance(0.4)) {
      const auto place = static_cast<std::ptrdiff_t>(random_.below(winners_.size()));
      const Command& old = std::next(winners_.begin(), place)->second;
      command.source = old.source;
      command.sequence = old.sequence;
      command.revision = random_.chance(0.2) ? 0 : old.revision + 1;
      command.action = random_.chance(0.5) ? Withdraw{} : command.action;
    }
    if (command.revision > 0) {
      winners_[*command.sequence] = command;
    }
    return command;
  }

  void advance() {
    const std::vector<Event> expected = timeline_.events(Ticks{0}, Ticks{1});
    const std::vector<Event> events = timeline_.advance();
    const bool keeps_no_past = timeline_.first_tick() == timeline_.tick();
    ASSERT_EQ(keeps_no_past ? as_predicted(events) : events, expected);
    if (oldest_.tick() == timeline_.first_tick()) {
      return;
    }
    std::erase_if(winners_, [&](const auto& entry) {
      const bool is_due = entry.second.tick == oldest_.tick();
      if (is_due) {
        oldest_.schedule(entry.second);
      }
      return is_due;
    });
    const std::span<const Event> final_events = checked_step(oldest_);
    ASSERT_EQ(timeline_.final_events(), std::vector(final_events.begin(), final_events.end()));
  }

  void expect_plain_results() {
    World plain = oldest_;
    for (const auto& [name, command] : winners_) {
      plain.schedule(command);
    }
    while (plain.tick() < timeline_.last_tick()) {
      const Tick tick = plain.tick();
      if (random_.chance(0.15)) {
        expect_same_inside_tick(plain);
      }
      ASSERT_EQ(timeline_.events(relative(tick), relative(tick + 1)),
                as_predicted(checked_step(plain)));
      const World repaired = timeline_.world(relative(tick + 1));
      check_invariants(repaired);
      const std::optional<Divergence> difference = compare(plain, repaired);
      ASSERT_FALSE(difference) << "tick " << difference->tick << ", entity " << difference->entity
                               << ", joint " << difference->joint;
      ASSERT_EQ(timeline_.hash(relative(tick + 1)), plain.hash());
    }
    const std::vector<EntityState> states = plain.states();
    for (const EntityState& state : states) {
      ASSERT_EQ(timeline_.contacts(state.id, relative(plain.tick())), plain.contacts(state.id));
    }
    sleepers += static_cast<std::size_t>(std::ranges::count(states, true, &EntityState::asleep));
  }

  void expect_same_inside_tick(const World& plain) {
    const Ticks when{relative(plain.tick()).whole, 0.6};
    std::vector<EntityState> expected;
    for (const Prediction& prediction : plain.predict_all(Ticks{0, 0.6}).entities) {
      if (prediction.state) {
        expected.push_back(*prediction.state);
      }
    }
    ASSERT_EQ(timeline_.states(when), expected);
    ASSERT_EQ(timeline_.joint_states(when),
              Timeline(plain, {Ticks{0}, Ticks{0}}).joint_states(Ticks{0, 0.6}));

    // A space made afresh from those states sees the same as the one that reads the patches.
    World still(plain.settings(), plain.options());
    World next = plain;
    checked_step(next);
    for (const EntityState& state : next.states()) {
      EntitySpec spec = next.spec(state.id);
      spec.velocity = {};
      spec.angular_velocity = 0;
      if (state.id < first_derived_id) {
        still.spawn(spec);
      }
    }
    const QueryFilter everything{.sensors = true, .non_collidable = true};
    const PlacedShape region{Circle{9}, {12, 12}};
    std::vector<EntityId> seen =
        timeline_.space(relative(next.tick())).overlapping(region, everything);
    std::erase_if(seen, [](EntityId id) { return id >= first_derived_id; });
    ASSERT_EQ(seen, still.space().overlapping(region, everything));
  }

  [[nodiscard]] std::vector<Event> window_events() const {
    return timeline_.events(relative(timeline_.first_tick()), relative(timeline_.last_tick()));
  }

  [[nodiscard]] std::vector<std::vector<EntityState>> window_states() const {
    std::vector<std::vector<EntityState>> states;
    for (Tick tick = timeline_.first_tick(); tick <= timeline_.last_tick(); ++tick) {
      states.push_back(timeline_.states(relative(tick)));
    }
    return states;
  }

  void expect_honest_report(const Changes& changes, const std::vector<Event>& events_before,
                            const std::vector<std::vector<EntityState>>& states_before) const {
    const auto missing_from = [](const std::vector<Event>& others, std::vector<Event> events) {
      std::map<std::uint64_t, Event> by_key;
      for (const Event& other : others) {
        by_key[other.key] = other;
      }
      std::erase_if(events, [&](const Event& event) { return by_key[event.key] == event; });
      return events;
    };
    const std::vector<Event> events = window_events();
    EXPECT_EQ(changes.withdrawn, missing_from(events, events_before));
    EXPECT_EQ(changes.added, missing_from(events_before, events));

    const std::vector<std::vector<EntityState>> states = window_states();
    for (std::size_t frame = 0; frame < states.size(); ++frame) {
      for (const EntityState& state : states[frame]) {
        const auto old =
            std::ranges::lower_bound(states_before[frame], state.id, {}, &EntityState::id);
        EXPECT_TRUE((old != states_before[frame].end() && *old == state) ||
                    std::ranges::binary_search(changes.entities, state.id));
      }
    }
  }

  RandomWorld random_;
  World oldest_;
  Timeline timeline_;
  std::map<std::uint64_t, Command> winners_;
};

TEST(Differential, EveryFrameEqualsPlainSimulation) {
  RepairStats total;
  std::size_t sleepers = 0;
  for (std::uint64_t seed = 1; seed <= seed_count(16); ++seed) {
    // Some start in turmoil, and some once heaps have formed and things have gone to sleep.
    Duel duel(seed, seed % 4 == 0 ? 150 : 40, static_cast<Tick>(seed % 3) * 45, usual_window);
    for (int round = 0; round < 12; ++round) {
      ASSERT_NO_FATAL_FAILURE(duel.play_round()) << "seed " << seed << ", round " << round;
    }
    total.sparse_ticks += duel.stats.sparse_ticks;
    total.full_ticks += duel.stats.full_ticks;
    sleepers += duel.sleepers;
  }
  EXPECT_GT(total.sparse_ticks, 2 * total.full_ticks);
  EXPECT_GT(total.full_ticks, 0U);
  EXPECT_GT(sleepers, 100U);
}

TEST(Differential, AWindowMayLackAPastOrAFuture) {
  for (std::uint64_t seed = 1; seed <= seed_count(9); ++seed) {
    Duel duel(seed, 40, 20, {Ticks{seed % 3 == 0 ? 6 : 0}, Ticks{seed % 3 == 1 ? 6 : 0}});
    for (int round = 0; round < 12; ++round) {
      ASSERT_NO_FATAL_FAILURE(duel.play_round()) << "seed " << seed << ", round " << round;
    }
  }
}

TEST(Differential, AnswersAreTheSameOverBudget) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Duel duel(seed, 25, 20, {usual_window.past, usual_window.future, seed % 2 == 0 ? 0U : 80'000U});
    for (int round = 0; round < 8; ++round) {
      ASSERT_NO_FATAL_FAILURE(duel.play_round()) << "seed " << seed << ", round " << round;
    }
  }
}

}  // namespace
}  // namespace foretick::workloads

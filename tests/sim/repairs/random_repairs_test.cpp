// Late commands in small worlds with short windows, held to plain simulation. It checks less than
// the timeline's differential test does, so that it can be run a million times: `./dev repairs`.

#include <gtest/gtest.h>

#include <deque>
#include <iostream>
#include <map>

#include "foretick/timeline.hpp"
#include "foretick/verify.hpp"
#include "workloads/random_world.hpp"
#include "workloads/seeds.hpp"
#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

constexpr std::size_t repairs_per_seed = 100;
constexpr Tick past_ticks = 5;
const Window short_window{Ticks{past_ticks}, Ticks{3}};

/// By sequence number.
using Commands = std::map<std::uint64_t, Command>;

/// A timeline, and a plain world for each tick of its window.
class RepairTrial {
 public:
  explicit RepairTrial(std::uint64_t seed)
      : random_(seed, 1 + seed % 12), plain_{first_world()}, timeline_(plain_[0], short_window) {
    resimulate(timeline_, timeline_.tick(), commands_, true);
    for (Tick tick = 0; tick < past_ticks; ++tick) {
      advance();
    }
  }

  /// Most are only tried, since a world that took every command would never fall asleep.
  RepairStats repair() {
    const bool is_kept = random_.chance(0.4);
    Commands commands = commands_;
    const auto [command, from] = next_command(commands);

    const Branch branch = timeline_.what_if(Plan{{command}});
    resimulate(branch, from, commands, is_kept);
    if (is_kept) {
      timeline_.adopt(branch);
      commands_ = std::move(commands);
    }
    if (random_.chance(0.5)) {
      advance();
    }
    return branch.changes().stats;
  }

 private:
  /// In turmoil, or once what can sleep does.
  World first_world() {
    World world = random_.scenario(0, few_fixtures).world({.threads = 1});
    run(world, random_.chance(0.25) ? 0 : world.settings().tick_rate * 2 / 3);
    return world;
  }

  /// Files a new command, or one that replaces or withdraws another, and says from when it acts.
  std::pair<Command, Tick> next_command(Commands& commands) {
    const auto span = static_cast<std::size_t>(timeline_.tick() + 1 - timeline_.first_tick());
    Command command =
        random_.command(timeline_.first_tick() + static_cast<Tick>(random_.below(span)));
    Tick from = *command.tick;
    if (!commands.empty() && random_.chance(0.25)) {
      const Command& old = commands.rbegin()->second;
      from = std::min(from, *old.tick);
      command = {command.tick, old.source, old.sequence, old.revision + 1,
                 random_.chance(0.7) ? Withdraw{} : command.action};
    }
    commands[*command.sequence] = command;
    return {command, from};
  }

  void advance() {
    const Tick first = timeline_.first_tick();
    timeline_.advance();
    if (timeline_.first_tick() > first) {
      plain_.pop_front();
      std::erase_if(commands_, [&](const auto& entry) { return entry.second.tick == first; });
    }
    resimulate(timeline_, timeline_.last_tick() - 1, commands_, true);
  }

  void resimulate(const Outlook& outlook, Tick from, const Commands& commands, bool is_kept) {
    const auto place = static_cast<std::size_t>(from - timeline_.first_tick());
    World world = plain_.at(place);
    if (is_kept) {
      plain_.resize(place + 1, world);
    }
    while (world.tick() < timeline_.last_tick()) {
      for (const auto& [sequence, command] : commands) {
        if (command.tick == world.tick()) {
          world.schedule(command);
        }
      }
      step_beside(outlook, world);
      if (is_kept) {
        plain_.push_back(world);
      }
    }
  }

  static void step_beside(const Outlook& outlook, World& world) {
    const Ticks start{world.tick() - outlook.tick()};
    const Ticks end{start.whole + 1};
    const std::vector<Event> events = as_predicted(checked_step(world));
    if (outlook.hash(end) != world.hash()) {
      const std::optional<Divergence> difference = compare(world, outlook.world(end));
      throw std::logic_error("hashes differ at tick " + std::to_string(world.tick()) + ", entity " +
                             std::to_string(difference ? difference->entity : 0));
    }
    if (as_predicted(outlook.events(start, end)) != events) {
      throw std::logic_error("events differ on the way to tick " + std::to_string(world.tick()));
    }
  }

  RandomWorld random_;
  std::deque<World> plain_;  // None has a command scheduled.
  Timeline timeline_;
  Commands commands_;
};

TEST(RandomRepairs, EqualPlainSimulation) {
  std::size_t repairs = 0;
  RepairStats total;
  for (std::uint64_t seed = first_seed(); seed < first_seed() + seed_count(50); ++seed) {
    try {
      RepairTrial trial(seed);
      for (std::size_t done = 0; done < repairs_per_seed; ++done, ++repairs) {
        const RepairStats stats = trial.repair();
        total.sparse_ticks += stats.sparse_ticks;
        total.full_ticks += stats.full_ticks;
      }
    } catch (const std::exception& error) {
      ADD_FAILURE() << "seed " << seed << ": " << error.what();
    }
  }
  std::cout << repairs << " repairs, of " << total.sparse_ticks << " sparse ticks and "
            << total.full_ticks << " whole ones\n";
}

}  // namespace
}  // namespace foretick::workloads

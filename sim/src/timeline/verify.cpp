#include "foretick/verify.hpp"

#include <algorithm>
#include <functional>
#include <limits>

#include "foretick/timeline.hpp"
#include "math/range_check.hpp"
#include "world/world_data.hpp"

namespace foretick {

using namespace detail;

namespace {

/// One way of running a world.
struct Run {
  std::string name;

  /// Moves the world on by one tick, and gives that step's events.
  std::function<std::vector<Event>(World&)> step;
  World world;
};

std::vector<Event> plain_step(World& world) {
  const std::span<const Event> events = world.step();
  return {events.begin(), events.end()};
}

std::vector<Event> step_from_snapshot(World& world) {
  constexpr Tick ticks_between_snapshots = 8;
  if (world.tick() % ticks_between_snapshots == 0) {
    world = World::restore(world.snapshot(), world.options());
  }
  return plain_step(world);
}

/// Gives a timeline each command only after its tick has passed. Before that, it sends a wrong
/// guess and takes it back, so that a scene without commands is repaired too.
class LateTimeline {
 public:
  explicit LateTimeline(const World& world)
      : timeline_(without_commands(world), {.past = Ticks{2}, .future = Ticks{4}}) {
    for (Command& command : world.snapshot().commands) {
      commands_[*command.tick].push_back(std::move(command));
    }
  }

  std::vector<Event> operator()(World& world) {
    const Tick tick = world.tick();
    std::vector<Command> late = std::move(commands_[tick]);
    commands_.erase(tick);
    if (const std::vector<EntityState> states = world.states(); !states.empty()) {
      const EntityState& victim = states[digest_of(tick) % states.size()];
      Command guess{tick, std::numeric_limits<std::uint32_t>::max(),
                    id_limit - 1 - static_cast<std::uint64_t>(tick), 0, Destroy{victim.id}};
      timeline_.submit(guess);
      late.push_back({tick, guess.source, guess.sequence, 1, Withdraw{}});
    }

    timeline_.advance();
    timeline_.submit(late);
    world = timeline_.world();
    std::vector<Event> events = timeline_.events(Ticks{-1}, Ticks{0});
    for (Event& event : events) {
      event.final = true;
    }
    return events;
  }

 private:
  static World without_commands(const World& world) {
    Context context = WorldAccess::data(world).context;
    context.commands = std::make_shared<CommandLog>();
    return WorldAccess::make(std::move(context), WorldAccess::data(world).state());
  }

  Timeline timeline_;
  std::map<Tick, std::vector<Command>> commands_;
};

World on_threads(World world, int threads) {
  world.set_options({threads, world.options().limits});
  return world;
}

std::optional<Event> first_differing_event(std::span<const Event> expected,
                                           std::span<const Event> actual) {
  const auto [left, right] = std::ranges::mismatch(expected, actual);
  if (left != expected.end()) {
    return *left;
  }
  return right != actual.end() ? std::optional(*right) : std::nullopt;
}

}  // namespace

std::optional<Divergence> compare(const World& expected, const World& actual) {
  const std::vector<EntityId> ids =
      differing_ids(WorldAccess::data(expected).state(), WorldAccess::data(actual).state());
  if (ids.empty() && expected.hash() == actual.hash()) {
    return std::nullopt;
  }
  const std::size_t entities = entities_among(ids).size();
  return Divergence{.tick = expected.tick(),
                    .entity = entities == 0 ? 0 : ids.front(),
                    .joint = entities == ids.size() ? 0 : joint_id_of(ids[entities])};
}

Verification verify(const World& world, Tick ticks) {
  check_range("ticks", static_cast<double>(ticks), 0, static_cast<double>(max_tick));
  World reference = on_threads(world, 1);
  std::vector<Run> runs = {
      {"2 threads", plain_step, on_threads(world, 2)},
      {"8 threads", plain_step, on_threads(world, 8)},
      {"snapshots", step_from_snapshot, World::restore(world.snapshot(), world.options())},
      {"timeline", LateTimeline(world), world}};

  Verification verification{.runs = {"1 thread"}};
  for (const Run& run : runs) {
    verification.runs.push_back(run.name);
  }
  for (Tick done = 0; done < ticks && !verification.divergence; ++done) {
    const std::span<const Event> expected = reference.step();
    for (Run& run : runs) {
      const std::optional<Event> in_events = first_differing_event(expected, run.step(run.world));
      verification.divergence = compare(reference, run.world);
      if (!verification.divergence && in_events) {
        verification.divergence = {
            .tick = reference.tick(), .entity = in_events->a, .joint = in_events->joint};
      }
      if (verification.divergence) {
        verification.divergence->run = run.name;
        break;
      }
    }
  }
  verification.hash = reference.hash();
  return verification;
}

}  // namespace foretick

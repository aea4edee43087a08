#include "same_bits/scenes.hpp"

#include <functional>
#include <limits>
#include <set>
#include <stdexcept>

#include "fingerprint.hpp"
#include "foretick/timeline.hpp"
#include "workloads/crowds.hpp"
#include "workloads/random_world.hpp"
#include "workloads/workloads.hpp"

namespace foretick::test {
namespace {

using namespace std::chrono_literals;
using workloads::RandomWorld;

Fingerprint stepping(World world, Tick ticks, std::set<EventType>& seen) {
  Fingerprint print;
  while (world.tick() < ticks) {
    for (const Event& event : world.step()) {
      print.add(event);
      seen.insert(event.type);
    }
    print.add(world.hash());
  }
  return print.add(world.states(), world.overlaps().pairs.size(), world.snapshot().engine_state);
}

void add_hit(Fingerprint& print, const std::optional<QueryHit>& hit) {
  if (hit) {
    print.add(hit->id, hit->distance, hit->point, hit->normal);
  }
}

void add_queries(Fingerprint& print, const Space& space, workloads::Random& random) {
  const Vec2 from = random.point(0, 25);
  const Vec2 to = random.point(0, 25);
  print.add(space.at(from), space.overlapping({Ellipse{5, 2}, from, 0.3}));
  for (const SolidRun& run : space.column_at(from)) {
    print.add(run.id, run.top, run.bottom);
  }
  for (const QueryHit& hit : space.nearest({from, 3})) {
    add_hit(print, hit);
  }
  for (const QueryHit& hit : space.cast_ray_all({from, to})) {
    add_hit(print, hit);
  }
  add_hit(print, space.cast_shape({Box{1, 2}, from, to, 0.7}));
}

void add_predictions(Fingerprint& print, const Outlook& outlook) {
  const std::vector<EntityState> states = outlook.states();
  const EntityId first = states.front().id;
  const EntityId other = states.at(states.size() / 2).id;

  for (const PathPoint& point : outlook.predict(first, 137ms, {.path = true}).path) {
    print.add(point.time_ms, point.position, point.velocity, point.angle, point.jump);
  }
  if (const auto approach = outlook.closest_approach(first, other, 150ms)) {
    print.add(approach->time_ms, approach->distance, approach->position_a, approach->position_b);
  }
  if (const auto aim = outlook.aim({5, 5}, 400, other, 150ms)) {
    print.add(aim->time_ms, aim->point, aim->velocity);
  }
  print.add(outlook.states(41ms), outlook.next_hit(other, 150ms));
}

/// Late commands and what-ifs, and questions about times inside ticks.
Fingerprint timeline_work(std::uint64_t seed) {
  RandomWorld maker(seed, 50);
  workloads::Random random(seed);
  Timeline timeline(maker.scenario(20).world(), {.past = 100ms, .future = 150ms});

  Fingerprint print;
  while (timeline.tick() < 15) {
    print.add(timeline.advance(), timeline.final_events());
    const Changes changes = timeline.submit(maker.command(timeline.first_tick()));
    print.add(changes.entities, changes.withdrawn, changes.added);

    const Branch branch = timeline.what_if(Plan{{maker.command(timeline.tick())}});
    add_predictions(print, branch);
    add_queries(print, branch.space(23ms), random);
  }
  return print.add(timeline.hash(150ms));
}

void add_measures(Fingerprint& print, const World& world, EntityId id) {
  const auto [mass, inertia, center] = world.mass_data(id);
  print.add(mass, inertia, center, world.bounds(id).min, world.bounds(id).max);
  for (const Collision& contact : world.contacts(id)) {
    print.add(contact.other, contact.point, contact.normal, contact.impulse, contact.part,
              contact.other_part);
  }
}

/// What a game reads beside states, at the ends of rollouts that stop at their first impact.
Fingerprint game_work(std::uint64_t seed) {
  RandomWorld maker(seed, 60);
  const World world = maker.scenario(20).world();
  const std::vector<Plan> plans{{}, {{{.source = 77, .sequence = 1, .action = maker.action()}}}};
  const Rollout rollout{.horizon = 333ms,
                        .until = {{{.type = EventType::impact}}},
                        .events = {EventPattern{}},
                        .hash = true,
                        .world = true};

  Fingerprint print;
  for (const Outcome& outcome : world.roll_out(plans, rollout)) {
    print.add(outcome.ended_by, outcome.time_ms, outcome.hash);
    for (const Event& event : outcome.events) {
      print.add(event, event.user_data_a, event.user_data_b, event.part_a, event.part_b,
                event.sensed);
    }
    for (const EntityState& state : outcome.world->states()) {
      add_measures(print, *outcome.world, state.id);
    }
  }
  return print;
}

/// Figures that fly alone, then land among a few contacts, and then lie in a crowd.
World falling_ragdolls() {
  workloads::Workload workload = workloads::parts::numbered(
      workloads::parts::falling, {workloads::parts::wall(Box{20, 1}, {0, -0.5})});
  for (std::int32_t figure = 1; figure <= 5; ++figure) {
    workloads::add_ragdoll({0.1 * figure, 2.0 * figure - 1}, figure, workload);
  }
  return make_world(workload);
}

/// Numbers that a host built with -ffast-math flushes to zero.
World denormal_drift() {
  World world;
  world.spawn({.shape = Circle{1}, .position = {1e-310, 0}, .velocity = {3e-310, 1e-307}});
  world.spawn(
      {.shape = Circle{1}, .position = {0, 9}, .velocity = {1e-306, 0}, .linear_damping = 99});
  return world;
}

/// Numbers that such a host takes not to exist.
Fingerprint refusals() {
  Fingerprint print;
  for (const double bad :
       {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity()}) {
    const std::vector<std::function<void()>> calls{
        [&] { World().spawn({.shape = Circle{bad}}); },
        [&] { World().spawn({.shape = Circle{1}, .angle = bad}); },
        [&] {
          World().spawn({.shape = Circle{1}, .inputs = {{"fire", bad}}});
        },
        [&] {
          (void)World().space().cast_ray({{}, {bad, 0}});
        },
        [&] { (void)Duration(Milliseconds(bad)).in_ticks(60); }};
    for (const auto& call : calls) {
      try {
        call();
      } catch (const Error& error) {
        print.add(std::string(error.what()));
      }
    }
  }
  return print;
}

Fingerprint free_functions() {
  Fingerprint print;
  workloads::Random random(1);
  for (int i = 0; i < 1000; ++i) {
    print.add(direction_of(random.uniform(-99, 99)));
    print.add(angle_of(random.point(-9, 9)));
  }
  const Bitmap sprite = Bitmap::from_text({"..##..", ".####.", "######", "##..##", "#....#"});
  return print.add(trace({sprite, 0.3}, 0.7).points, direction_of(1e18), spawned_id(1, 2));
}

}  // namespace

std::vector<SteppedScene> stepped_scenes() {
  std::vector<SteppedScene> scenes;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    scenes.push_back(
        {"random-" + std::to_string(seed), RandomWorld(seed, 60).scenario(60).world(), 60});
  }
  // Large enough for the stages to be cut into several blocks.
  scenes.push_back({"random-large", RandomWorld(11, 2500).scenario(3).world(), 3});
  scenes.push_back({"gas", make_world(workloads::gas(500)), 20});
  scenes.push_back({"clusters", make_world(workloads::clusters(500)), 10});
  scenes.push_back({"mixed", make_world(workloads::mixed(500)), 20});
  scenes.push_back({"bullets", make_world(workloads::bullets(1500)), 10});
  scenes.push_back({"pile", make_world(workloads::pile(100)), 100});
  scenes.push_back({"net", make_world(workloads::net_of(20).workload), 20});
  scenes.push_back({"ragdolls", falling_ragdolls(), 100});
  scenes.push_back({"denormals", denormal_drift(), 10});
  return scenes;
}

std::string fingerprint_scenes() {
  std::string lines;
  const auto note = [&](const std::string& name, const Fingerprint& print) {
    lines += name + ' ' + print.text() + '\n';
  };

  std::set<EventType> seen;
  for (const SteppedScene& scene : stepped_scenes()) {
    note(scene.name, stepping(scene.world, scene.ticks, seen));
  }
  if (seen.size() <= static_cast<std::size_t>(EventType::impact)) {
    throw std::logic_error("some type of event never happened");
  }

  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    note("timeline-" + std::to_string(seed), timeline_work(seed));
    note("game-" + std::to_string(seed), game_work(seed));
  }
  note("refusals", refusals());
  note("functions", free_functions());
  return lines;
}

}  // namespace foretick::test
